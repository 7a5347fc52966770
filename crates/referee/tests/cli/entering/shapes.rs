//! The shapes of program that need no adapter, and the advice for those that do.

use serde_json::{Value, json};

use crate::support::*;

fn notes(result: &Value) -> String {
    result["entry"]["notes"].to_string()
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn a_method_plays_and_a_second_number_is_the_limit() {
    let folder = Folder::new();
    for (file, code) in [
        (
            "a.py",
            "class Ai:\n    def __init__(self): self.one = 1\n    def move(self, n, m): return (n - 1) % (m + 1) or self.one",
        ),
        ("b.js", "class Ai { one = 1; move(n, m) { return (n - 1) % (m + 1) || this.one; } }"),
        (
            "Ai.java",
            "class Ai { int one = 1; int move(int n, int m) { return Math.max(one, (n - 1) % (m + 1)); } }",
        ),
    ] {
        let entry = &folder.write(file, code).is_perfect(&format!("{file}:Ai.move"))["entry"];
        assert_eq!((&entry["file"], &entry["function"]), (&json!(file), &json!("Ai.move")));
    }
    folder
        .run(&format!("duel a.py:Ai.move random {ONE_HEAP} --seed 1"))
        .ok()
        .prints(&["a is stronger"]);
    for bot in ["a.py:Ai.move", "Ai.java:Ai.move"] {
        let refusal =
            folder.run(&format!("compare {bot} --heaps 21")).refuses(&["needs `m`", "adapter"]);
        assert!(!refusal.err.contains("other rules"));
        folder.run(&format!("check {bot} --heaps 21")).exits(1).prints(&["needs `m`", "adapter"]);
    }
    let found = folder.json(&format!("compare a.py:Ai.move {ONE_HEAP} --option m=2"));
    assert!(found["accuracy"].as_f64().unwrap() < 1.0, "an option comes before the rules");
}

#[test]
#[ignore = "needs Python and Node"]
fn a_game_that_starts_on_import_stops_where_it_asks_for_input() {
    let folder = Folder::new();
    let python = "def move(n): return (n - 1) % 4 or 1\n";
    let javascript = "function move(n) { return (n - 1) % 4 || 1; }\n";
    for (file, code) in [
        ("a.py", format!("{python}n = int(input('Stones? '))")),
        (
            "b.py",
            format!("{python}while True:\n    try: n = int(input())\n    except: print('Again')"),
        ),
        ("c.py", format!("import sys\n{python}for line in sys.stdin: pass\ndef move(n): return 0")),
        ("d.js", format!("{javascript}while (true) require('fs').readFileSync(0);")),
        (
            "e.js",
            format!(
                "{javascript}require('readline').createInterface(process.stdin).question('?', move);"
            ),
        ),
    ] {
        let found = folder.write(file, code).is_perfect(&format!("{file}:move"));
        holds(&notes(&found), &["starts a game when it is imported"]);
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn the_author_of_a_function_below_such_a_game_is_told_to_move_it() {
    let folder = Folder::new();
    for (file, code) in [
        ("a.py", "n = input()\ndef move(n): return 1"),
        ("b.js", "require('fs').readFileSync(0);\nexports.move = (n) => 1;"),
    ] {
        let check = folder.write(file, code).run(&format!("check {file}:move {ONE_HEAP}"));
        check.exits(1).prints(&["starts a game when it is imported", "move it above"]);
    }
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn setup_is_called_once_with_the_options_the_rules_and_the_seed() {
    let folder = Folder::new();
    for (file, code) in [
        ("a.py", "period = 0\ndef setup_bot(options, rules, seed):\n    global period\n    period += rules['max_take'] + options['one'] + seed - 9\ndef choose(stones): return (stones - 1) % period or 1"),
        ("b.js", "let period = 0;\nasync function setupBot({ options, rules, seed }) { period += rules.max_take + options.one + seed - 9; }\nconst choose = ([n]) => (n - 1) % period || 1;"),
        ("C.java", "import java.util.Map; class C { int period; void setupBot(Map<String, Object> rest) {
            period += (int) rest.get(\"max_take\") + (int) ((Map<?, ?>) rest.get(\"options\")).get(\"one\") + (long) rest.get(\"seed\") - 9; }
            int choose(int n) { return Math.max(1, (n - 1) % period); } }"),
    ] {
        folder.write(file, code).is_perfect(&format!("{file} --option one=1 --seed 9"));
    }
    folder.write("slow.py", "def setup_bot():\n    while True: pass\ndef choose(stones): return 1");
    folder
        .run("check slow.py --kind function --game parity --start-time 2s")
        .exits(1)
        .prints(&["--start-time"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn an_option_that_fills_nothing_is_warned_of() {
    let folder = Folder::new();
    folder.write("bot.py", "def choose(moves, depth=1): return moves[0]");
    folder.run("compare bot.py --option dpeth=2").ok().warns(&["`dpeth`", "did you mean `depth`?"]);
    assert_eq!(folder.run("compare bot.py --option depth=2").ok().err, "");
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_position_in_place_of_a_move_is_pointed_to_leave() {
    let folder = Folder::new();
    let next = "def choose(heaps):\n    heaps[heaps.index(max(heaps))] -= 1\n    return heaps";
    folder.write("next.py", next).write("left.py", "def choose(stones): return stones - 1");
    for bot in ["next.py --game nim", "next.py --heaps 4,6", &format!("left.py {ONE_HEAP}")] {
        folder.run(&format!("check {bot}")).exits(1).prints(&["{\"leave\":"]);
    }
    folder
        .write("bare.py", "def choose(stones): return {'leave': stones - ((stones - 1) % 4 or 1)}");
    folder.is_perfect("bare.py");
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn the_files_that_were_passed_over_are_named() {
    let folder = Folder::new();
    folder
        .write("mine/bot.py", "from rule import choose")
        .write("mine/rule.py", "def choose(stones): return (stones - 1) % 4 or 1")
        .write("mine/bot_final.py", "def choose(stones): return 1");
    let entry = &folder.is_perfect("mine")["entry"];
    assert_eq!(
        (&entry["file"], &entry["notes"]),
        (&json!("bot.py"), &json!(["passed over in its folder: `bot_final.py`"]))
    );
}

#[test]
#[ignore = "needs Python and Node"]
fn a_method_that_is_never_given_the_position_is_pointed_to_an_adapter() {
    let folder = Folder::new();
    folder
        .write("a.py", "class Ai:\n    def move(self): return 1")
        .write("b.js", "function Ai() { this.move = function () { return 1; }; }");
    for file in ["a.py", "b.js"] {
        let found = folder.json(&format!("compare {file}:Ai.move {ONE_HEAP}"));
        holds(&notes(&found), &["no parameter for the position", "adapter"]);
    }
}
