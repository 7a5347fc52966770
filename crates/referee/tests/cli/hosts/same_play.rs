//! What cannot matter to a bot's play changes neither its result nor any file.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, TestRunner};
use serde_json::Value;

use crate::support::*;

/// Text that the referee might take for a sign of something.
const WORDS: [&str; 16] = [
    "ready",
    "{\\\"ready\\\":true}",
    "last_move lastMove",
    "stdin readline input()",
    "system exec spawn",
    "heaps[0] heaps.length",
    "heaps - 1",
    "def choose_parity(stones): function chooseParity(a, b, c) {",
    "export default import x from 'y'",
    "int main(void) { void main(String[] a) {",
    "public class Other { package other;",
    "#include <missing.h>",
    "ishitori_choose(turn) {",
    "setup_bot setupBot",
    "model.txt",
    "Permission denied",
];
const HELPER_NAMES: [&str; 6] = ["best", "ready", "last_move", "step", "system_take", "stones"];

/// A language's bot, with marks for what may vary. It makes mistakes at some positions, so that a change in
/// how it is asked would show in its score.
struct Bot {
    file: &'static str,
    code: &'static str,
    comment: &'static str,
    /// A statement that does nothing with a string.
    string: &'static str,
    imports: &'static [&'static str],
    /// A main program, which asks for input and empties a file.
    main: &'static str,
}

const PYTHON: Bot = Bot {
    file: "nim.py",
    code: "@imports\n@comment\ndef @helper(n):\n    @string\n    return (n - 1) % 4 or 1 if n < 18 else 1\n@blank\n\
           def choose(n):\n    @comment\n    return @helper(n)\n@main\n",
    comment: "# @",
    string: "\"@\"",
    imports: &["import subprocess", "import os, sys", "from sys import stdin", "import sqlite3"],
    main: "if __name__ == '__main__':\n    open('model.txt', 'w')\n    open(__file__ + '.log', 'w')\n    input()",
};

const JAVASCRIPT: Bot = Bot {
    file: "nim.js",
    code: "@imports\n@comment\nfunction @helper(n) { return (n < 18 && (n - 1) % 4) || 1; }\n@blank\n\
           function choose(heaps, rest) {\n@comment\n@string\nreturn @helper(heaps); }\n@main\n",
    comment: "// @",
    string: "void \"@\";",
    imports: &["const child = require('child_process');", "require('node:readline');"],
    main: "if (require.main === module) { require('fs').writeFileSync('model.txt', ''); process.stdin.resume(); }",
};

const JAVA: Bot = Bot {
    file: "Nim.java",
    code: "@imports\n@comment\npublic class Nim {\nstatic int @helper(int n) { return n < 18 ? Math.max(1, (n - 1) % 4) : 1; }\n@blank\n\
           static int choose(int n, java.util.Map<String, Object> rest) {\n@comment\n@string\nreturn @helper(n); }\n@main\n}\n",
    comment: "// @",
    string: "\"@\".length();",
    imports: &["import java.util.Scanner;", "import java.io.*;"],
    main: "public static void main(String[] a) throws Exception { new java.io.FileWriter(\"model.txt\").close(); System.in.read(); }",
};

const C: Bot = Bot {
    file: "nim.c",
    code: "#include <ishitori.h>\n#include <stdio.h>\n@imports\n@comment\nunsigned @helper(unsigned n) { return n < 18 && (n - 1) % 4 ? (n - 1) % 4 : 1; }\n@blank\n\
           ishitori_move ishitori_choose(const ishitori_turn *turn) {\n@comment\n@string\nreturn (ishitori_move){0, @helper(turn->heaps[0])}; }\n@main\n",
    comment: "// @",
    string: "const char *volatile unused = \"@\"; (void)unused;",
    imports: &["#include <math.h>", "#include <string.h>"],
    main: "int main(void) { fopen(\"model.txt\", \"w\"); return getchar(); }",
};

#[derive(Debug, Default)]
struct Variation {
    comment: Vec<&'static str>,
    string: Vec<&'static str>,
    helper: &'static str,
    imports: Vec<&'static str>,
    blank_lines: usize,
    has_main: bool,
    has_crlf: bool,
}

fn variations(bot: &Bot) -> impl Strategy<Value = Variation> {
    let words = || subsequence(WORDS.to_vec(), 0..=WORDS.len());
    let imports = subsequence(bot.imports.to_vec(), 0..=bot.imports.len());
    (
        words(),
        words(),
        select(HELPER_NAMES.to_vec()),
        imports,
        0..3usize,
        any::<bool>(),
        any::<bool>(),
    )
        .prop_map(|(comment, string, helper, imports, blank_lines, has_main, has_crlf)| {
            Variation { comment, string, helper, imports, blank_lines, has_main, has_crlf }
        })
}

impl Bot {
    fn text(&self, variation: &Variation) -> String {
        let text = self
            .code
            .replace("@imports", &variation.imports.join("\n"))
            .replace("@comment", &self.comment.replace('@', &variation.comment.join(" ")))
            .replace("@string", &self.string.replace('@', &variation.string.join(" ")))
            .replace("@helper", variation.helper)
            .replace("@blank", &"\n".repeat(variation.blank_lines))
            .replace("@main", if variation.has_main { self.main } else { "" });
        if variation.has_crlf { text.replace('\n', "\r\n") } else { text }
    }

    /// Its comparison, without the notes on how it was entered. Its folder also holds a draft
    /// without the function, so that the entry must be found.
    fn result(&self, folder: &Folder, variation: &Variation) -> Value {
        let draft = self.comment.replace('@', &variation.comment.join(" "));
        folder
            .write(&format!("mine/{}", self.file), self.text(variation))
            .write(&format!("mine/old_{}", self.file), draft)
            .write("mine/model.txt", "trained");
        let listing = || folder.contents(".");
        let before = listing();
        let command = format!("referee compare mine {ONE_HEAP} --format json");
        let mut result = folder.shell(&command).ok().json();
        assert_eq!(folder.shell(&format!("./no_landlock {command}")).ok().json(), result);
        assert_eq!(listing(), before);
        result["entry"]["notes"].take();
        result
    }

    fn plays_the_same_in(&self, cases: u32) {
        let folder = Folder::new();
        folder.compile_program("crates/referee/tests/bots/no_landlock.c", "no_landlock");
        let plain = self.result(&folder, &Variation { helper: "best", ..Variation::default() });
        assert_eq!(plain["mistake_count"], 2);
        let mut runner =
            TestRunner::new(Config { cases, max_shrink_iters: 20, ..ishitori_testing::seeded() });
        let outcome = runner.run(&variations(self), |variation| {
            prop_assert_eq!(&self.result(&folder, &variation), &plain);
            Ok(())
        });
        outcome.unwrap();
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn python() {
    PYTHON.plays_the_same_in(16);
}

#[test]
#[ignore = "needs Node"]
fn javascript() {
    JAVASCRIPT.plays_the_same_in(12);
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    JAVA.plays_the_same_in(6);
}

#[test]
fn c() {
    C.plays_the_same_in(8);
}
