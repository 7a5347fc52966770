//! Bots that are a function in Python, JavaScript or Java.

use serde_json::{Value, json};

use crate::support::*;

const FIRST: &str = "next(at for at, held in enumerate(heaps) if held)";

/// `random` leads a bot to 3-5-6 in a few of these games.
fn report(folder: &Folder, bot: &str) -> Value {
    folder.json(&format!("run --bot bad={bot} --bot random --seed 4 --games 100 --move-time 1s"))
}

fn python(folder: &Folder, top: &str, at_3_5_6: &str) -> Value {
    let body = format!("    if heaps == [3, 5, 6]:\n        {at_3_5_6}\n    return {FIRST}, 1\n");
    report(folder.write("bot.py", format!("{top}\ndef choose(heaps):\n{body}")), "bot.py")
}

#[track_caller]
fn repeats(folder: &Folder, bot: &str) {
    let run = |jobs| {
        folder.events(&format!("run --bot b={bot} --bot greedy --seed 1 --games 200 -j {jobs}"))
    };
    let events = run(1);
    assert_eq!(row(&events[0]["standings"], "b")["forfeits"], 0, "{bot}");
    assert!(events[0]["pairings"][0]["distinct_games"].as_u64().unwrap() > 3, "{bot}");
    assert_eq!(events, run(2), "{bot}");
    assert!(!folder.run(&format!("check {bot}")).ok().out.contains("warning"), "{bot}");
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn ordinary_code_is_a_bot() {
    let folder = Folder::new();
    let code = "\u{feff}import random, statistics\nfrom helper import first\n\nTAKE = int(open('take.txt').read())\n\n\
        def computer_move(piles):\n    print('石', piles, random.randint, statistics.mean)\n    heap = first(piles)\n    piles.clear()\n    \
        return [heap, TAKE * 1.0]\n\nif __name__ == '__main__':\n    input('Piles: ')\n";
    folder
        .write("mine/helper.py", format!("def first(heaps): return {FIRST}"))
        .write("mine/take.txt", "1");
    let expected = python(&folder, "", "pass");
    folder.write("mine/statistics.py", code.replace('\n', "\r\n"));
    for bot in ["mine/statistics.py:computer_move", "mine:computer_move"] {
        assert_eq!(report(&folder, bot)["events"], expected["events"]);
    }
    assert!(!folder.path("mine/__pycache__").exists());
    folder.write("game.py", "def move(heaps): return 0, 1\nwhile True: input()");
    folder.run("check game.py").exits(1).prints(&["no function `choose`", "game.py:move"]);
    folder.run("check game.py:mvoe").exits(1).prints(&["starts a game when it is imported"]);
    folder.run("check mine/helper.py:frist").exits(1).prints(&["helper.py:first"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn whatever_goes_wrong_costs_one_game() {
    let folder = Folder::new();
    let expected = python(&folder, "", "return 0, 0");
    let deep = "import ctypes, os, sys\ndef deep(n): return deep(n - 1) if n else 1 // 0";
    for (action, kind, words) in [
        ("return None", "illegal", "returned None, where (heap, take) was expected"),
        ("return '01'", "illegal", "returned '01'"),
        ("return 0, 1.5", "illegal", "returned (0, 1.5)"),
        ("return 0, 2**32 + 1", "illegal", "4294967297"),
        ("return 3, 2", "illegal", "heaps counted from 1"),
        ("return 5, 1", "illegal", "as (take, heap)"),
        ("deep(2)", "exception", "ZeroDivisionError"),
        ("deep(-1)", "exception", "RecursionError"),
        ("sys.exit(3)", "exception", "SystemExit: 3"),
        ("input()", "exception", "ask for no input"),
        ("os._exit(0)", "crash", "never exit"),
        #[cfg(unix)]
        ("ctypes.string_at(0)", "crash", "SIGSEGV"),
        ("while True: pass", "timeout", "endless loop"),
    ] {
        let found = python(&folder, deep, action);
        assert_eq!(found["events"], expected["events"], "{action}");
        let first = &found["faults"][0]["first"];
        assert_eq!(
            (&first["kind"], &first["position"]),
            (&json!(kind), &json!({"heaps": [3, 5, 6]}))
        );
        holds(&format!("{} {}", first["detail"], first["hint"]), &[words]);
        if kind == "exception" {
            holds(first["stderr"].as_str().unwrap(), &["line 5, in choose"]);
            assert!(!first["stderr"].as_str().unwrap().contains("<string>"));
            folder.reproduce(first["reproduce"].as_str().unwrap()).exits(1);
        }
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn exceptions_need_no_restart() {
    let folder = Folder::new();
    folder.write("bot.py", "open('starts', 'a').write('x')\ndef choose(heaps): raise ValueError");
    let found = folder.json("run --bot bot.py --bot random --games 500 -j1");
    assert_eq!(
        (&found["faults"][0]["counts"]["exception"], folder.read("starts")),
        (&json!(500), "x".into())
    );
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_misreading_is_named_only_if_it_explains_every_move() {
    let folder = Folder::new();
    folder.write("one.py", format!("def choose(heaps): return {FIRST} + 1, 1"));
    folder.write("zero.py", "def choose(heaps): return 1, 1");
    for command in ["check", "compare --strict"] {
        folder
            .run(&format!("{command} one.py"))
            .exits(1)
            .prints(&["moves would be legal with heaps counted from 1"]);
        assert!(!folder.run(&format!("{command} zero.py")).exits(1).out.contains("from 1"));
    }
    let steps = &folder.run("check zero.py --format json").exits(1).json()["steps"];
    assert_eq!(column(steps, "status"), json!(["ok", "ok", "failed", "ok", "ok", "ok"]));
}

#[test]
#[ignore = "needs Python and numpy"]
fn randomness_in_python_repeats_with_the_seed() {
    let folder = Folder::new();
    for (top, pick) in [
        ("import random", "int(random.choice(list({f'heap {at}' for at in full})).split()[1])"),
        ("from random import random", "full[int(random() * len(full))]"),
        ("import random", "max(full, key=lambda _: random.gauss(0, 1))"),
        ("import random\nown = random.Random()", "own.choice(full)"),
        ("import random", "random.Random().choice(full)"),
        ("import numpy", "numpy.random.choice(full)"),
        ("import numpy\nown = numpy.random.default_rng()", "own.choice(full)"),
    ] {
        let full = "[at for at, held in enumerate(heaps) if held]";
        repeats(
            folder.write(
                "bot.py",
                format!("{top}\ndef choose(heaps):\n    full = {full}\n    return {pick}, 1"),
            ),
            "bot.py",
        );
    }
}

/// The draws of one move come from the seed's bits at first, and then from a generator.
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_moves_draws_in_python_are_even_and_independent() {
    for draw in ["random.getrandbits(2)", "random.randrange(4)", "int(4 * random.random())"] {
        let code = format!(
            "import random
log = open('draws', 'w', buffering=1)
def choose(heaps):
    print(*({draw} for _ in range(30)), sep='', file=log)
    random.seed(7)
    assert random.random() == random.Random(7).random()
    return {FIRST}, 1"
        );
        let folder = Folder::new();
        folder.write("bot.py", code);
        let events = folder.events("run --bot bot.py --bot random --seed 1 --games 2000 -j 1");
        assert_eq!(row(&events[0]["standings"], "bot")["forfeits"], 0);
        let draws = folder.read("draws");
        let even = draws.lines().count() / 16;
        assert!(even > 400);
        for at in 0..29 {
            let mut pairs = std::collections::HashMap::<_, usize>::new();
            draws.lines().for_each(|line| *pairs.entry(&line[at..at + 2]).or_default() += 1);
            assert_eq!(pairs.len(), 16, "{draw}, from {at}");
            assert!(pairs.values().all(|count| count.abs_diff(even) < even / 5), "{pairs:?}");
        }
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn parameters_are_filled_by_name_and_decide_the_rules_played() {
    let folder = Folder::new();
    let all = "import random
def choose(heaps, max_take, last_stone, moves, rng, seed, options, rules, turn, depth=2, *, mine=None, width):
    assert (max_take, last_stone, options, depth, mine, width) == (2, 'wins', {'width': 7}, 2, None, 7)
    assert (rules['heaps'], turn['heaps'], turn['seed'], seed) == ([1, 9], heaps, 5, 5)
    assert list(moves) == moves[:] == [(0, 1), (1, 1), (1, 2)] and moves[-1] == (1, 2)
    assert rng.random() == random.Random(5).random()
    return moves[0]";
    folder.write("all.py", all).run("check all.py --heaps 1,9 --max-take 2 --last-stone wins --position 1,4 --seed 5 --option width=7").ok();
    for (code, flags, games) in [
        ("def choose(piles): return piles.index(max(piles)), 1", "", json!(["nim"])),
        ("def choose(stones): return 1", "", json!(["parity"])),
        ("def choose(stones): return 1", "--heaps 9", json!(["nim"])),
        ("def choose_parity(stones, mine, theirs, winner): return 1", "", json!(["parity"])),
        ("def choose(moves): return moves[0]", "", json!(["nim", "parity"])),
    ] {
        assert_eq!(
            folder.write("bot.py", code).json(&format!("check bot.py {flags}"))["games"],
            games
        );
    }
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn a_bot_of_any_kind_may_ask_for_the_last_move() {
    let folder = Folder::new();
    let program = r#"import json, sys
input()
print('{"ready":true,"wants":["last_move"]}', flush=True)
for turn in map(json.loads, sys.stdin):
    take = 4 - turn["last_move"]["take"] if turn["last_move"] else 1
    print(json.dumps({"id": turn["id"], "heap": 0, "take": min(take, turn["heaps"][0] - 1)}), flush=True)"#;
    for (file, code) in [
        ("a.py", "def choose(stones, last_move): return min(4 - last_move[1] if last_move else 1, stones - 1)"),
        ("b.py", program),
        ("c.js", "function choose([n], { lastMove }) { return Math.min(lastMove ? 4 - lastMove[1] : 1, n - 1); }"),
        ("D.java", "class D { int choose(int n, java.util.Map<String, Object> rest) { int[] last = (int[]) rest.get(\"last_move\");
            return Math.min(last == null ? 1 : 4 - last[1], n - 1); } }"),
        ("e.c", "#include <ishitori.h>\nuint32_t ishitori_wants(void) { return ISHITORI_WANTS_LAST_MOVE; }
            ishitori_move ishitori_choose(const ishitori_turn *t) { uint32_t take = t->last_move.take ? 4 - t->last_move.take : 1;
            return (ishitori_move){0, take < t->heaps[0] ? take : t->heaps[0] - 1}; }"),
    ] {
        let run = format!("run --bot me={file} --bot random --heaps 21 --max-take 3");
        let event = &folder.write(file, code).events(&run)[0];
        assert_eq!(pairing(event, "random", "me")["first_wins"], 0, "{file}");
        folder.run(&format!("{run} --exact")).refuses(&["wants the last move"]);
        folder.run(&format!("check {file} --heaps 21 --max-take 3")).ok();
    }
    folder.write("f.py", "def choose(stones, last_move): return 0 if last_move == (0, 2) else 1");
    let found = folder.json("run --bot f.py --bot random --heaps 21 --max-take 3 --seed 1");
    folder.reproduce(found["faults"][0]["first"]["reproduce"].as_str().unwrap()).exits(1);
}

#[cfg(unix)]
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_script_runs_under_its_own_interpreter() {
    let folder = Folder::new();
    folder.shell("python3 -m venv --without-pip mine/.venv; echo 'TAKE = 1' >$(echo mine/.venv/lib/*/site-packages)/special.py").ok();
    let function = format!("import special\ndef choose(heaps): return {FIRST}, special.TAKE");
    let line = format!("#!{}\n", folder.path("mine/.venv/bin/python").display());
    let program = std::fs::read_to_string(repo("bots/python/protocol.py")).unwrap();
    folder.write("mine/bot.py", &function).write("bare.py", &function);
    folder
        .write("named.py", line.clone() + &function)
        .write("program.py", line + "import special\n" + &program);
    folder.write("moved.py", format!("#!/gone/bin/python\n{program}"));
    for bot in ["mine", "named.py", "program.py", "cmd:program.py", "moved.py"] {
        folder.run(&format!("check {bot} --position 1,2,3")).ok();
    }
    folder.run("check bare.py").exits(1).prints(&["No module named 'special'"]);
}

#[cfg(unix)]
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_record_lists_a_script_as_it_was_entered() {
    let folder = Folder::new();
    folder.copy(&repo("bots/python/protocol.py"), "mine/bot.py");
    folder.write(
        "wrapped.py",
        "import os\ndef choose(heaps): pass\nos.execvp('python3', ['python3', 'mine/bot.py'])",
    );
    folder
        .run("run --bot mine --bot wrapped.py --bot own=mine/bot.py:choose --games 2 --record r")
        .ok();
    let header: Value = serde_json::from_str(folder.read("r").lines().next().unwrap()).unwrap();
    assert_eq!(column(&header["bots"], "name"), json!(["mine", "wrapped", "own"]));
    assert_eq!(column(&header["bots"], "source"), json!(["mine", "wrapped.py", "mine/bot.py"]));
    folder.write("game.py", format!("def choose(heaps): return {FIRST}, 1\nif __name__ == '__main__':\n    ready = input()\n    input()"));
    folder.run("check game.py").ok();
}

#[test]
#[ignore = "needs Node"]
fn javascript_plays_in_every_style() {
    let folder = Folder::new();
    let pick = "(heaps) { console.log(heaps); const full = [0, 1, 2].filter((at) => heaps[at]); \
        return [full[Math.floor(Math.random() * full.length)], ONE]; }";
    folder.write("one.cjs", "exports.ONE = 1;");
    for (file, code) in [
        (
            "plain.js",
            format!(
                "\u{feff}const ONE = 1, fs = 0;\r\nfunction choose{pick}\nif (require.main === module) process.exit(1);"
            ),
        ),
        (
            "exported.cjs",
            format!(
                "const {{ ONE }} = require('./one.cjs');\nexports.choose = async function {pick}"
            ),
        ),
        ("module.mjs", format!("import {{ ONE }} from './one.cjs';\nexport function choose{pick}")),
        ("module.js", format!("import {{ ONE }} from './one.cjs';\nfunction choose{pick}")),
    ] {
        repeats(folder.write(file, code), file);
    }
    folder.write("bad.js", "function move(heaps) {\n  if (heaps[0] > 2) null.x;\n}");
    folder.run("check bad.js:move").exits(1).prints(&["it threw TypeError", "bad.js:2"]);
    folder.run("check bad.js:move --position 1,2,3").exits(1).prints(&["returned undefined"]);
    folder.write("game.js", "function choose() {}\nprocess.stdin.on('data', choose);");
    folder.run("check game.js").exits(1).prints(&["starts a game when it is imported"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_plays_in_every_style() {
    let folder = Folder::new();
    let code = "\u{feff}package course.nim;\r\nimport java.util.*;\npublic class Player {\n Random own = new Random();\n\
        List<Integer> choose(List<Integer> heaps) {\n System.out.println(\"é\");\n int at = own.nextInt(3) + (int) (Math.random() * 3);\n\
        while (heaps.get(at % 3) == 0) at++;\n return List.of(at % 3, Helper.ONE); } }";
    folder
        .write("mine/src/bot.java", code)
        .write("mine/src/Helper.java", "package course.nim; class Helper { static int ONE = 1; }");
    repeats(&folder, "mine");
    folder.write(
        "Bad.java",
        "class Bad {\n static int[] move(int[] heaps) {\n return new int[] {0, heaps[9]}; } }",
    );
    folder.run("check Bad.java:move").exits(1).prints(&["ArrayIndexOutOfBounds", "Bad.java:3"]);
    folder.write("Bad.java", "class Bad { int choose(int[] heaps) { return } }");
    folder.run("check Bad.java").exits(1).prints(&["does not build", "Bad.java:1: error"]);
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn a_folder_is_entered_by_the_file_that_has_the_function() {
    let folder = Folder::new();
    let python = "def choose(moves): return moves[0]";
    folder
        .write("a/nim.py", python)
        .write("a/play.py", "from nim import choose\ninput()")
        .write("b/ai.py", python)
        .write("b/main.py", "import ai\nai.choose(input())")
        .write("c/ai.js", "exports.choose = (heaps, rest) => rest.moves[0];")
        .write(
            "c/main.js",
            "const { choose } = require('./ai');\nprocess.stdin.on('data', choose);",
        )
        .write(
            "d/Main.java",
            "class Main { public static void main(String[] a) { Ai.choose(null); } }",
        )
        .write(
            "d/Ai.java",
            "class Ai { static int[] choose(int[] h) { return new int[] {0, 1}; } }",
        )
        .write("e/bot.py", "from .ai import choose")
        .write("e/ai.py", python);
    for bot in ["a", "b", "c", "d", "e"] {
        folder.run(&format!("check {bot} --position 1,2,3")).ok();
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn a_lone_heap_is_a_number_to_a_function_that_counts_with_it() {
    let folder = Folder::new();
    for (file, code) in [
        ("a.py", "def choose(n): return (n - 1) % 4 or 1"),
        ("b.py", "def choose(piles): return (piles[0] - 1) % 4 or 1"),
        ("c.js", "const choose = (n) => (n + 3) % 4 || 1;"),
        (
            "d.js",
            "function choose(heaps, memo = new Map()) { memo.has(0); return (heaps[0] + 3) % 4 || 1; }",
        ),
        (
            "e.mjs",
            "export default function (stones) { const lastMove = stones; return (lastMove + 3) % 4 || 1; }",
        ),
    ] {
        let found =
            folder.write(file, code).json(&format!("compare {file} --heaps 21 --max-take 3"));
        assert_eq!(
            (&found["accuracy"], &found["method"]),
            (&json!(1.0), &json!("sampled")),
            "{file}"
        );
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn advice_fits_the_slip() {
    let folder = Folder::new();
    for (code, words) in [
        (&b"class Bot:\n    def choose(self, heaps): pass"[..], "`choose = Bot().choose`"),
        (b"def choose(h): return max(h), h.index(max(h))", "would be legal as (take, heap)"),
        (b"def choose(heaps): return {'heap': 0}", "return a tuple"),
        (b"def choose(heaps): pass\nname = 'Jos\xe9'", "save it as UTF-8"),
        ("# coding: ascii\nname = 'José'".as_bytes(), "save it as UTF-8"),
        (br"path = 'C:\Users'", "forward slashes"),
        (b"calls = 0\ndef choose(heaps): calls += 1", "declare it `global`"),
        (b"import sys\nsize = sys.argv[1]", "__main__"),
    ] {
        folder.write("bot.py", code).run("check bot.py --game nim").exits(1).prints(&[words]);
    }
    folder
        .write("bot.c", "int choose(int n) { return n; }")
        .run("check bot.c")
        .exits(1)
        .prints(&["`referee new c mine`"]);
}
