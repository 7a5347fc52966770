//! How a function is called, whether that is declared or not, and what is said if it cannot be.

use serde_json::{Value, json};

use crate::support::*;

/// The same perfect bot in each language. Its names say the opposite of what it wants.
const MISNAMED: [(&str, &str); 3] = [
    ("a.py", "def pick(stones, max_take): return (max_take - 1) % (stones + 1) or 1"),
    ("b.js", "function pick(stones, maxTake) { return (maxTake - 1) % (stones + 1) || 1; }"),
    (
        "C.java",
        "class C { static int pick(int stones, long maxTake) { return (int) Math.max(1, (maxTake - 1) % (stones + 1)); } }",
    ),
];

#[track_caller]
fn call_of_perfect(folder: &Folder, bot: &str) -> Value {
    folder.is_perfect(bot)["entry"]["call"].take()
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn a_declared_call_is_made_by_position_wherever_it_is_written() {
    let folder = Folder::new();
    let call = "pick(max_take, stones)";
    for (file, code) in MISNAMED {
        folder.write(&format!("class/{file}"), code);
        assert_eq!(call_of_perfect(&folder, &format!("'class/{file}:{call}'")), call);
        folder
            .run(&format!("compare 'class/{file}:pick(stones)' {ONE_HEAP}"))
            .refuses(&["has 2 parameters", "one word for each"]);
        folder.write("t.toml", format!("[[bot]]\nsource = 'class/{file}'\nfunction = '{call}'\n[[bot]]\nbuiltin = 'perfect'\n[[event]]\nheaps = [21]\nmax_take = 3"));
        let report = folder.run("run t.toml --games 20").ok().prints(&[call]);
        holds(&report.out, &["50.0%"]);
    }
    folder.write(
        "lab.toml",
        format!(
            "[assignment]\nfunction = '{call}'\n[[event]]\nheaps = [21]\nmax_take = 3\npoints = 10"
        ),
    );
    let grades = folder.json("grade class lab.toml --out graded --no-sandbox");
    assert_eq!(column(&grades["bots"], "points"), json!([10.0, 10.0, 10.0]));
    assert!(items(&grades["bots"]).iter().all(|row| row["entry"]["call"] == call));
    folder
        .run("compare 'class/a.py:pick(max_tak, stones)'")
        .refuses(&["`max_tak`", "did you mean `max_take`?"]);
    folder
        .write("empty.toml", "[assignment]\nfunction = 'pick()'\n[[event]]\nheaps = [21]")
        .run("grade class empty.toml --out other")
        .refuses(&["empty.toml", "would pass the function nothing", "pick(heaps)"]);
    folder
        .run(&format!("compare 'class/a.py:{call}' --game nim"))
        .refuses(&["takes one heap, but this game has 3"]);
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn every_word_has_its_value_in_every_language() {
    let folder = Folder::new();
    let call = "f(rules, takes, moves, last_stone, last_move, seed, rng, turn, k, heaps)";
    for (file, code) in [
        ("a.py", "def f(a, b, c, d, e, g, h, i, j, n):\n    assert (a['max_take'], b, d, j, i['seed']) == (3, [1, 2, 3], 'loses', 5, g) and h.random() < 1\n    assert (e is None) == (n == [21])\n    return c[((n[0] - 1) % 4 or 1) - 1]"),
        ("b.js", "function f(a, b, c, d, e, g, h, i, j, n) { require('assert').deepEqual([a.max_take, b, d, j, i.seed, h() < 1, !e], [3, [1, 2, 3], 'loses', 5, g, true, n[0] === 21]); return c[((n[0] - 1) % 4 || 1) - 1]; }"),
        ("C.java", "import java.util.*; class C { static int[] f(Map<String, Object> a, int[] b, int[][] c, String d, int[] e, long g, Random h, Map<String, Object> i, int j, List<Integer> n) {
            if (!List.of(a.get(\"max_take\"), b[2], d, j, i.get(\"seed\"), h.nextInt(1), e == null).equals(List.of(3, 3, \"loses\", 5, g, 0, n.get(0) == 21))) throw new Error();
            return c[Math.max(1, (n.get(0) - 1) % 4) - 1]; } }"),
    ] {
        assert_eq!(call_of_perfect(folder.write(file, code), &format!("'{file}:{call}' --option k=5")), call);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn of_several_readings_the_one_that_plays_best_is_kept() {
    let folder = Folder::new();
    for (code, call) in [
        (
            "def f(n): return {str(k): (k - 1) % 4 or 1 for k in range(22)}.get(str(n), 1)",
            "f(stones)",
        ),
        (
            "def f(n):\n    try: return (int(n) - 1) % 4 or 1\n    except TypeError: return 1",
            "f(stones)",
        ),
        ("def f(n):\n    assert isinstance(n, int)\n    return (n - 1) % 4 or 1", "f(stones)"),
        (
            "def f(n):\n    while not isinstance(n, int): pass\n    return (n - 1) % 4 or 1",
            "f(stones)",
        ),
        ("def f(piles): return 0, (sum(piles) - 1) % 4 or 1", "f(heaps)"),
        ("def f(m, n): return (n - 1) % (m + 1) or 1", "f(max_take, stones)"),
        ("def f(limit, stones): return (stones - 1) % (limit + 1) or 1", "f(max_take, stones)"),
        ("def f(n, turn=1, *, depth=2): return (n - turn) % 4 or 1", "f(stones)"),
        (
            "def f(n, max_take=9, takes=None): return (n - takes[0]) % (max_take + 1) or 1",
            "f(stones, max_take, takes)",
        ),
        (
            "def wrap(g): return lambda *args: g(*args)\n@wrap\ndef f(n): return (n - 1) % 4 or 1",
            "f(stones)",
        ),
    ] {
        assert_eq!(call_of_perfect(folder.write("bot.py", code), "bot.py:f"), call, "{code}");
    }
    // The process that has been given the wrong kind of argument does not play.
    folder.write("bot.py", "seen = set()\ndef choose(n):\n    seen.add(type(n))\n    return 1 if len(seen) > 1 and n > 19 else (n - 1) % 4 or 1");
    folder.is_perfect("bot.py");
}

#[test]
#[ignore = "needs Node and a JDK"]
fn readings_are_tried_in_the_other_languages_too() {
    let folder = Folder::new();
    for (file, code, call) in [
        (
            "B.java",
            "class B { int f() { return 0; } int f(int n) { return Math.max(1, (n - 1) % 4); } }",
            "f(stones)",
        ),
        ("a.js", "const f = (m, n) => (n - 1) % (m + 1) || 1;", "f(max_take, stones)"),
        ("a.js", "const f = (n) => (n === 21 ? 1 : (n + 3) % 4 || 1);", "f(stones)"),
        (
            "a.js",
            "const f = (...all) => (all[0][0] - 1) % (all[1].maxTake + 1) || 1;",
            "f(heaps, rest)",
        ),
        (
            "a.js",
            "const f = ([n], maxTake, memo = new Map()) => (n - 1 + memo.size) % (maxTake + 1) || 1;",
            "f(heaps, max_take)",
        ),
        (
            "B.java",
            "class B { int f(int m, int n) { return Math.max(1, (n - 1) % (m + 1)); } }",
            "f(max_take, stones)",
        ),
    ] {
        assert_eq!(call_of_perfect(folder.write(file, code), &format!("{file}:f")), call, "{code}");
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn moves_are_a_fresh_list_unless_they_are_very_many() {
    let folder = Folder::new();
    folder.write("bot.py", "import random\ndef choose(moves):\n    assert (type(moves) is list) == (len(moves) <= 10_000)\n    if type(moves) is list:\n        random.shuffle(moves)\n        return moves.pop()\n    return moves[-1]");
    assert_eq!(folder.json("compare bot.py")["fault_count"], 0);
    for position in [10_001, 10_002] {
        folder.run(&format!("check bot.py --heaps 20000 --position {position}")).ok();
    }
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn a_message_says_what_to_write() {
    let folder = Folder::new();
    for (file, code, rules, phrases) in [
        (
            "a.py",
            "def choose_parirty(stones, mine, theirs): return 1",
            "--game parity",
            ["if `choose_parirty` is meant", "`choose_parity(stones, mine, theirs)`"],
        ),
        (
            "a.py",
            "def choose(heaps): return 0, 1\ndef chose_parity(stones): return 1",
            "--game parity",
            ["write `choose_parity(stones, mine, theirs)`", "rename `chose_parity`"],
        ),
        (
            "a.py",
            "def choose(stones): return 1",
            "--game nim",
            ["takes one heap, but this game has 3", "write `choose(heaps)`"],
        ),
        (
            "a.py",
            "class Ai:\n    def choose(self, heaps): return 0, 1",
            "",
            ["a method of `Ai`", "a.py:Ai.choose"],
        ),
        (
            "a.py",
            "def main():\n    def choose(heaps): return 0, 1",
            "",
            ["within `main`", "move `choose` out"],
        ),
        (
            "b.js",
            "function main() { const choose = (heaps) => [0, 1]; }",
            "",
            ["within `main`", "move `choose` out"],
        ),
        (
            "b.js",
            "class Ai { choose(heaps) { return [0, 1]; } }",
            "",
            ["a method of `Ai`", "b.js:Ai.choose"],
        ),
        (
            "b.js",
            "const choose = (heaps) => [0, 1];",
            "--game parity",
            ["does not play the parity game", "`chooseParity(stones, mine, theirs)`"],
        ),
        (
            "C.java",
            "class C { int chose(int[] heaps) { return 1; } }",
            "",
            ["if `chose` is meant", "`choose(int[] heaps)`"],
        ),
        (
            "a.py",
            "def choose(n): return 1, n - 1",
            ONE_HEAP,
            ["only one heap", "`referee new adapter`"],
        ),
        (
            "b.js",
            "const choose = (n) => ({ score: 1 });",
            ONE_HEAP,
            ["it returned", "`referee new adapter`"],
        ),
        (
            "a.py",
            "def choose(board): return board.rows.index(7), 1",
            "",
            ["an object of the bot's own class", "`referee new adapter`"],
        ),
        (
            "b.js",
            "function choose(n) { const take = most; const most = 3; return take; }",
            ONE_HEAP,
            ["before initialization", "declare that variable above"],
        ),
        (
            "b.js",
            "const choose = (n) => n % MOST || 1;",
            ONE_HEAP,
            ["another script only if the bot imports it", "`referee new adapter`"],
        ),
        (
            "d.c",
            "#include <stdio.h>\nint main(void) { int n; printf(\"Stones? \"); return scanf(\"%d\", &n) && getchar() && scanf(\"%d\", &n); }",
            ONE_HEAP,
            ["Stones?", "`referee new adapter`"],
        ),
    ] {
        let outcome = folder
            .write(file, code)
            .run(&format!("check {file} {rules}"))
            .exits(1)
            .prints(&phrases);
        assert!(!outcome.out.contains("flush"), "{}", outcome.out);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn evidence_is_the_bots_own() {
    let folder = Folder::new();
    folder.write(
        "mine/bot.py",
        "import json\nfrom rules import best\ndef choose(stones): return best(stones)",
    );
    folder.write("mine/rules.py", "def best(n)\n");
    let check = || {
        folder
            .run(&format!("check mine {ONE_HEAP} --position 5"))
            .exits(1)
            .prints(&["File \"rules.py\"", "File \"bot.py\""])
            .out
    };
    let broken = check();
    folder.write("mine/rules.py", "import json\ndef best(n): return json.loads('')");
    for shown in [broken, check()] {
        assert!(!shown.contains("File \"/") && !shown.contains("ast.py"), "{shown}");
    }

    folder.write(
        "hang.py",
        "print('Welcome')\ndef choose(stones):\n    print('thinking')\n    while True: pass",
    );
    let fault = &folder.json("compare hang.py --heaps 2 --move-time 200ms")["faults"][0];
    assert_eq!(fault["stderr"].as_str().unwrap().trim(), "thinking");
}

#[test]
fn a_header_beside_the_program_comes_before_one_in_include() {
    let folder = Folder::new();
    let code = "#include <ishitori.h>\n#include \"period.h\"\nishitori_move ishitori_choose(const ishitori_turn *turn) {\n    uint32_t take = (turn->heaps[0] - 1) % PERIOD;\n    return (ishitori_move){0, take ? take : 1};\n}";
    folder
        .write("mine/period.h", "#define PERIOD 4")
        .write("mine/include/period.h", "#define PERIOD 3");
    folder.write("mine/bot.c", "").write("mine/game.c", "int unused;").write("adapter.c", code);
    folder.is_perfect("mine/game.c --adapter adapter.c");
}

#[test]
#[ignore = "needs Python and a JDK"]
fn a_function_with_parameters_of_its_own_is_told_of_options_and_adapters() {
    let folder = Folder::new();
    folder.write("a.py", "def f(game, state, m, player): return 1");
    folder
        .run(&format!("compare a.py:f {ONE_HEAP}"))
        .refuses(&["too few values for `game`", "adapter"]);
    let suggested = "c.py:f(stones, max_take, name, level)";
    folder.write("c.py", "def f(n, m, name, level): return (n - 1) % (m + 1) or 1");
    folder.run(&format!("compare c.py:f {ONE_HEAP}")).refuses(&[suggested]);
    folder.is_perfect(&format!("'{suggested}' --option name=x --option level=3"));
    folder.write("B.java", "class B { int f(int stones, boolean first) { return first ? Math.max(1, (stones - 1) % 4) : 1; } }");
    folder.is_perfect("B.java:f --option first=true");
}
