//! Code is loaded as its own language would load it.

use serde_json::json;

use crate::support::*;

const PYTHON_BOT: &str = "def choose(stones): return (stones - 1) % 4 or 1\n";

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn randomness_at_start_up_comes_from_the_runs_seed_in_every_process() {
    let folder = Folder::new();
    let code = "import random
draws = [random.random() for _ in range(3)]
assert len(set(draws)) == 3 and 0 not in draws
def setup_bot(seed):
    with open('draws', 'a') as log: print(draws, seed, file=log)
def choose(moves): return moves[0]";
    folder.write("bot.py", code);
    let distinct_starts = |command: &str| {
        folder.write("draws", "").run(command).ok();
        let mut lines: Vec<String> = folder.read("draws").lines().map(String::from).collect();
        lines.dedup();
        lines
    };
    let first = distinct_starts("run --bot bot.py --bot random --seed 7 --games 20000 -j 2");
    assert!(first.len() == 1 && first[0].ends_with(" 7"), "{first:?}");
    assert_eq!(distinct_starts("check bot.py --start-seed 7"), first);
    assert_eq!(distinct_starts("compare bot.py --seed 7"), first);
    let other = distinct_starts("compare bot.py --seed 8");
    assert_ne!(other[0].split(']').next(), first[0].split(']').next());
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn generators_that_a_bot_has_dropped_are_not_kept() {
    let code = "import gc, random
for _ in range(60_000): random.Random().random()
gc.collect()
assert sum(isinstance(each, random.Random) for each in gc.get_objects()) < 10
def choose(stones):
    return (stones - 1) % 4 or 1";
    Folder::new().write("bot.py", code).is_perfect("bot.py --start-time 60s ");
}

#[cfg(unix)]
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_pickle_of_the_bots_own_main_block_loads() {
    let code = "import pickle
class Model:
    period = 4
if __name__ == '__main__':
    with open('model', 'wb') as file: pickle.dump(Model(), file)
with open('model', 'rb') as file: model = pickle.load(file)
def choose(stones): return (stones - 1) % model.period or 1";
    let folder = Folder::new();
    folder.write("bot.py", code).shell("python3 bot.py").ok();
    folder.is_perfect("bot.py");
}

#[cfg(unix)]
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn annotations_may_name_what_only_a_type_checker_knows() {
    let folder = Folder::new();
    let is_lazy =
        folder.shell("python3 -c 'import sys; print(sys.version_info >= (3, 14))'").out == "True\n";
    let future = if is_lazy { "" } else { "from __future__ import annotations\n" };
    let code = PYTHON_BOT.replace("(stones):", "(stones: Pile) -> Take:");
    folder.write("bot.py", format!("{future}{code}")).is_perfect("bot.py");
}

#[test]
#[ignore = "needs Node"]
fn a_lone_heap_comes_in_the_form_that_the_function_uses() {
    let folder = Folder::new();
    for function in [
        "(n) => (n - 1) % 4 || 1 /* not n[0], nor n.length */",
        "(stones) => (stones[0] - 1) % 4 || 1 // stones - 1",
        "(n) => [3, 1, 1, 2][n % 4]",
        "(n) => (Number.isInteger(n) ? (n + 3) % 4 || 1 : 0)",
        "(n) => { for (let take = 1; take < 4; take++) if (n === 21 || (n - take) % 4 === 1) return take; return 1; }",
        "(n) => ({ [n.toString()]: (n + 3) % 4 || 1 })[n]",
        "(n) => { console.error(JSON.stringify(n)); return [3, 7, 11, 15, 19].includes(n) ? 2 : [4, 8, 12, 16, 20].includes(n) ? 3 : 1; }",
        "(h) => Object.fromEntries([...Array(22).keys()].map((n) => [`[${n}]`, (n + 3) % 4]))[JSON.stringify(h)] || 1",
        "(h) => { const copy = structuredClone(h); return Array.isArray(copy) ? (copy[0] - 1) % 4 || 1 : 1; }",
        "([n]) => (n - 1) % 4 || 1",
        "(piles) => (Math.max(...piles) - 1) % 4 || 1",
        "(piles) => [0, (piles.reduce((a, b) => a + b) - 1) % 4 || 1]",
        "(piles) => (JSON.parse(JSON.stringify(piles))[0] - 1) % 4 || 1",
    ] {
        folder.write("bot.js", format!("const choose = {function}\n")).is_perfect("bot.js");
    }
}

#[test]
#[ignore = "needs Node"]
fn node_decides_what_is_a_module_and_a_method_keeps_its_object() {
    let folder = Folder::new();
    let best = "(heaps) { return (heaps[0] - 1) % this.period || 1; }";
    folder
        .write("typed/package.json", r#"{"type": "module"}"#)
        .write("typed/bot.js", "const url = import.meta.url;\nfunction choose([n]) { return url && ((n - 1) % 4 || 1); }")
        .write("typed/waits.js", "const period = await (Promise.resolve(4));\nconst choose = ([n]) => (n - 1) % period || 1;")
.write("two/base.mjs", "export const choose = () => 1;")
.write("two/smart.mjs", "import * as base from './base.mjs';\nexport const choose = ([n]) => (n - 1) % 4 || base.choose();")
.write("script.js", "/*\nexport default 1;\nimport x from 'y';\n*/\nexports.choose = ([n]) => (n - 1) % 4 || 1;")
        .write("object.js", format!("module.exports = {{ period: 4, choose{best} }};"))
        .write("instance.js", format!("class Bot {{ period = 4; choose{best} }}\nmodule.exports = new Bot();"))
        .write("default.mjs", format!("export default {{ period: 4, choose{best} }};"));
    for bot in [
        "typed",
        "typed/bot.js",
        "typed/waits.js",
        "two",
        "script.js",
        "object.js",
        "instance.js",
        "default.mjs",
    ] {
        folder.is_perfect(bot);
    }
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn only_reading_the_last_move_counts_as_wanting_it() {
    let folder = Folder::new();
    for (file, code) in [
        ("a.py", "def choose(stones, last_move): return (stones - 1) % 4 or 1"),
        (
            "b.js",
            "// It has no use for last_move.\nfunction choose([n], rest) { return (n - 1) % (rest.maxTake + 1) || 1; }",
        ),
        (
            "C.java",
            "class C { /* last_move */ int choose(int n, java.util.Map<String, Object> rest) { return Math.max(1, (n - 1) % 4); } }",
        ),
    ] {
        assert_eq!(folder.write(file, code).is_perfect(file)["method"], "sampled", "{file}");
        folder.run(&format!("run --bot {file} --bot random {ONE_HEAP} --exact")).ok();
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs a JDK"]
fn java_takes_what_its_compiler_takes() {
    let folder = Folder::new();
    let method = "int choose(int stones) { return Math.max(1, (stones - 1) % 4); }";
    let decoys = "/* public class Other { void main( */ String text = \"package a.b; class C {\";";
    folder
        .write("Bot.java", format!("// package decoy;\nclass Bot {{ {decoys} {method} }}"))
        .is_perfect("Bot.java");

    // Since JDK 25 a file needs no class, if it has a `main`.
    folder.write("Compact.java", format!("{method}\nvoid main() {{ IO.println(choose(21)); }}"));
    match folder
        .shell("javac -d out Compact.java 2>/dev/null && echo compiles || true")
        .out
        .as_str()
    {
        "compiles\n" => drop(folder.is_perfect("Compact.java")),
        _ => drop(folder.run("check Compact.java").exits(1).prints(&["does not build"])),
    }
}

#[test]
fn a_c_function_named_like_one_of_the_c_librarys_is_the_bots_own() {
    let folder = Folder::new();
    for name in ["step", "nice", "sync"] {
        let code = format!(
            "#include <ishitori.h>
            __attribute__((noinline)) unsigned {name}(unsigned n) {{ return (n - 1) % 4 ? (n - 1) % 4 : 1; }}
            ishitori_move ishitori_choose(const ishitori_turn *turn) {{ return (ishitori_move){{0, {name}(turn->heaps[0])}}; }}"
        );
        let entry = &folder.write("bot.c", code).is_perfect("bot.c")["entry"];
        assert_eq!(
            *entry,
            json!({"file": "bot.c", "function": null, "call": null, "kind": "library", "notes": []})
        );
    }
}

#[test]
fn a_change_to_any_header_that_the_compiler_read_builds_again() {
    let folder = Folder::new();
    let code = "#include <ishitori.h>\n#define PATH \"rules dir/outer.h\"\n#include PATH
        ishitori_move ishitori_choose(const ishitori_turn *turn) { return (ishitori_move){0, TAKE}; }";
    folder.write("bot.c", code).write("rules dir/outer.h", "#include \"deep/inner.h\"");
    for take in [1, 2, 1] {
        folder.write("rules dir/deep/inner.h", format!("#define TAKE {take}"));
        folder
            .run("check bot.c --position 3,5,7 --seed 1")
            .ok()
            .prints(&[&format!("takes {take} from A")]);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_file_named_like_a_standard_module_does_not_disturb_the_host() {
    let code = "import functools, json, typing
typing.Any, json.dumps
@functools.lru_cache
def choose(stones): return (stones - 1) % 4 or 1 // 0";
    let folder = Folder::new();
    folder.write("alone/traceback.py", code).write("beside/bot.py", code);
    // Python 3.14 itself would import a linecache.py from here, before the host begins.
    for name in ["ast", "dis", "inspect", "json", "token", "tokenize", "traceback", "typing"] {
        folder.write(&format!("beside/{name}.py"), "raise SystemExit(1)");
    }
    for bot in ["alone", "beside", "beside/bot.py"] {
        let found = folder.json(&format!("compare {bot} {ONE_HEAP}"));
        let fault = &found["faults"][0];
        assert_eq!((&found["accuracy"], &fault["kind"]), (&json!(1.0), &json!("exception")));
        holds(fault["stderr"].as_str().unwrap(), &["line 4", "ZeroDivisionError"]);
    }
}
