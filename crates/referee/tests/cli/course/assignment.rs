//! The assignment's file, in `grade`, `compare` and `check`.

use serde_json::json;

use super::fixtures::*;
use crate::support::*;

const LAB: &str = r#"
[assignment]
title = "Lab 3"
function = "computer_move"
options = { most = 3 }

[[event]]
name = "long"
heaps = [21]
max_take = 3
points = 60

[[event]]
name = "short"
heaps = [4]
max_take = 2
points = 40
"#;

/// It is right in the long game. In the short one it is right at 2 and 3, which are all the won
/// positions, and takes 3 stones at 4, which is lost.
const FOR_THREE: &str =
    "def computer_move(heaps, most=0):\n    return 0, (heaps[0] - 1) % (most + 1) or 1\n";

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn a_student_gets_the_points_that_the_teacher_will() {
    let folder = Folder::new();
    folder.write("lab.toml", LAB).write("class/ann.py", FOR_THREE).write("class/cy.txt", "");
    folder.write("class/bo.py", TAKES_ONE);
    let rows = folder.json("grade class lab.toml --out out --no-sandbox")["bots"].take();
    assert_eq!(column(&rows, "points"), json!([96.0, rows[1]["points"], 0.0]));
    // Taking one stone is no better than random play, and wins 1 of 243 games and 1 of 2.
    near(&rows[1]["points"], 60.0 / 243.0 / 2.0 + 40.0 / 2.0 / 2.0, 1e-9);
    assert_eq!(column(&rows[0]["parts"], "points"), json!([60.0, 36.0]));
    assert_eq!(column(&rows[0]["parts"], "status"), json!(["clean", "faults"]));
    assert_eq!(column(&rows, "max_points"), json!([100.0, 100.0, 100.0]));
    assert_eq!(csv_rows(&folder.read("out/grades.csv"))[0]["points: short"], "36");
    holds(&folder.read("out/feedback/ann.html"), &["Points: 96 of 100.", "short are 4 lower"]);

    let own = folder.json("grade class/ann.py lab.toml --no-sandbox");
    assert_eq!(own["bots"][0]["parts"], rows[0]["parts"]);
    for command in ["compare class/ann.py lab.toml", "compare lab.toml class/ann.py"] {
        assert_eq!(folder.json(command)["parts"], rows[0]["parts"]);
        folder.run(command).ok().prints(&["ann in Lab 3", "Part: short", "Points: 96 of 100."]);
    }
    let class = folder.json("compare lab.toml --bot-dir class");
    assert_eq!(column(&class["bots"], "points"), json!([96.0, rows[1]["points"]]));
    folder.run("check class/bo.py lab.toml -v").ok().prints(&["In Nim 21, take", "In Nim 4, take"]);
    folder.run("check class/ann.py lab.toml").exits(1).prints(&["take 3"]);

    let flagged = folder.json("grade class/ann.py lab.toml --no-sandbox --option most=2");
    assert_eq!(flagged["bots"][0]["parts"][1]["points"], 40.0);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn an_adapter_is_found_beside_the_assignment() {
    let folder = Folder::new();
    let adapter =
        "import submission\ndef choose(heaps):\n    return 0, submission.pick(heaps[0])\n";
    folder.write("lab/adapter.py", adapter).write("class/ann.py", "def pick(n):\n    return 1\n");
    folder.write("lab/lab.toml", "assignment.adapter = 'adapter.py'\nevent = [{ heaps = [2] }]");
    let flag = if has_sandbox() { "" } else { "--no-sandbox" };
    let rows = folder.json(&format!("grade class lab/lab.toml --out out {flag}"))["bots"].take();
    assert_eq!(column(&rows, "points"), json!([100.0]));
    assert_eq!(folder.json("compare class/ann.py lab/lab.toml")["points"], 100.0);
}

#[test]
fn a_bot_must_play_every_part() {
    let folder = Folder::new();
    folder
        .write("t.toml", "event = [{ game = 'parity', points = 1 }, { game = 'nim', points = 3 }]");
    folder.run("check mod6 t.toml").exits(1).prints(&["declines nim"]);
    let found = folder.run("compare mod6 t.toml --format json").exits(1).json();
    assert_eq!(found["parts"][1]["status"], "declined");
    assert_eq!(found["points"], found["accuracy"]);
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn an_assignment_can_be_run_as_a_tournament() {
    let folder = Folder::new();
    folder.write("lab.toml", LAB).write("ann.py", FOR_THREE);
    let events = folder.events("run lab.toml --bot ann.py --bot perfect --event long --games 10");
    assert_eq!(column(&events[0]["standings"], "win_rate"), json!([0.5, 0.5]));
}

#[test]
fn a_position_is_checked_in_the_part_that_has_it() {
    let folder = Folder::new();
    folder.write("t.toml", "event = [{ heaps = [3], points = 1 }, { heaps = [2, 4], points = 1 }]");
    folder.run("check random t.toml --position 1,4").ok().prints(&["Nim 2-4"]);
    folder.run("check random t.toml --position 1,1,1").refuses(&["--position"]);
}

#[test]
fn without_points_the_first_event_is_worth_100() {
    let folder = Folder::new();
    folder.write("t.toml", "event = [{ heaps = [2, 3] }, { name = 'extra', heaps = [9] }]");
    let run = folder.run("compare perfect t.toml --format json").ok();
    let found = run.warns(&["no `points` to `extra`"]).json();
    assert_eq!(column(&found["parts"], "points"), json!([100.0]));
}

#[test]
fn a_mistake_in_the_file_gets_its_line_and_its_fix() {
    for (right, wrong, words) in [
        ("points = 60", "points = '60 pts'", ["lab.toml:11:", "like 60 or 12.5"]),
        ("points = 60", "points = -5", ["lab.toml:11:", "above 0"]),
        ("points = 60", "hints = 'none'", ["lab.toml:11:", "under [assignment]"]),
        ("title = \"Lab 3\"", "points = 5", ["lab.toml:3:", "under [[event]]"]),
        ("title = \"Lab 3\"", "hints = 'position'", ["lab.toml:3:", "`positions`"]),
        ("title = \"Lab 3\"", "fault_penalty = 10", ["lab.toml:3:", "write 0.1"]),
        ("title = \"Lab 3\"", "adapter = 'a.py'", ["lab.toml:3:", "keep one"]),
        ("computer_move", "computer_move(heap)", ["lab.toml:4:", "did you mean `heaps`?"]),
        ("computer_move", "computer_move(heaps", ["lab.toml:4:", "pick(max_take, stones)"]),
        ("[assignment]", "[[assignment]]", ["lab.toml:2:", "single brackets"]),
    ] {
        let folder = Folder::new();
        folder.write("lab.toml", LAB.replace(right, wrong)).write("bot.py", "");
        for command in ["grade", "compare", "check"] {
            folder.run(&format!("{command} bot.py lab.toml")).refuses(&words);
        }
    }
    let folder = Folder::new();
    folder.write("lab.toml", LAB).run("compare random lab.toml --heaps 5").refuses(&["own rules"]);
    folder.write("lab.toml", "").run("compare random lab.toml").refuses(&["lab.toml is empty"]);
}

/// What would give a winning move or the theory away, in text, in a page's data or in its games.
const GIVEAWAYS: [&str; 9] = [
    "what wins",
    "would have won",
    "a winning move.",
    "nim-sum",
    "It always",
    "board-data",
    "class=\"game\"",
    "shortest line",
    "\"take\"",
];

#[cfg(unix)]
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn fewer_hints_give_no_winning_move_away() {
    let folder = Folder::new();
    folder.write("class/ann.py", "def choose(moves):\n    return moves[0]\n");
    folder.write("class/bo.py", "def choose(moves):\n    return moves[-1]\n");
    let all_that_a_student_sees = |hints: &str| {
        let parts = "event = [{ points = 1 }, { heaps = [2, 4, 5], points = 1 }]";
        folder.write("lab.toml", format!("assignment.hints = '{hints}'\n{parts}"));
        let commands = format!(
            "referee grade class lab.toml --out out --no-sandbox >teacher.txt
             cat out/index.html out/feedback/*
             for format in table json gradescope; do
                 referee grade class/ann.py lab.toml --no-sandbox --format $format
             done
             for format in table json html csv; do
                 referee compare class/ann.py lab.toml --format $format
                 referee compare class/ann.py --hints {hints} --format $format
                 referee compare --bot-dir class --hints {hints} --format $format
             done
             referee check class/ann.py lab.toml"
        );
        folder.shell(&commands).ok().out.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    holds(&all_that_a_student_sees("all"), &GIVEAWAYS);
    for hints in ["positions", "none"] {
        let seen = all_that_a_student_sees(hints);
        for giveaway in GIVEAWAYS {
            assert!(!seen.contains(giveaway), "{giveaway} is shown with {hints}");
        }
        assert_eq!(seen.contains("throws the win away"), hints == "positions");
        holds(&folder.read("out/teacher.html"), &["It always"]);
    }
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn the_usual_function_plays_the_game_that_the_assignments_function_is_not_for() {
    let folder = Folder::new();
    let lab = "[assignment]\nfunction = 'move'\n[[event]]\nheaps = [5]\nmax_take = 3\npoints = 1\n\
        [[event]]\nstones = 3\npoints = 1\n";
    folder
        .write("lab.toml", lab)
        .write("class/a.py", "def move(heaps): return (heaps[0] - 1) % 4 or 1\ndef choose_parity(stones): return 1")
        .write("class/b.py", "def move(stones): return (stones - 1) % 4 or 1\ndef choose_parity(stones): return 1")
        .write("class/c.py", "def choose(stones): return (stones - 1) % 4 or 1\ndef move(stones, mine): return 1")
        .write("class/d.js", "const move = ([n]) => (n - 1) % 4 || 1;\nconst chooseParity = (n, mine, theirs) => 1;")
        .write("class/E.java", "class E { int move(int[] h) { return Math.max(1, (h[0] - 1) % 4); } int chooseParity(int n, int a, int b) { return 1; } }")
        .write("class/usual.py", "def choose(stones): return (stones - 1) % 4 or 1\ndef choose_parity(stones): return 1");
    let found = folder.json("grade class lab.toml --out out --no-sandbox");
    let usual = &row(&found["bots"], "usual")["parts"];
    assert_eq!(column(usual, "status"), json!(["clean", "mistakes"]));
    for bot in items(&found["bots"]) {
        assert_eq!(&bot["parts"], usual, "{}", bot["bot"]);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn the_teacher_is_told_of_a_bot_that_fails_in_a_later_part_or_has_a_file_passed_over() {
    let folder = Folder::new();
    folder.write("lab.toml", LAB).write("class/ann.py", FOR_THREE);
    folder.write("class/bo/bot.py", TAKES_ONE).write("class/bo/final.py", PERFECT);
    folder
        .run("grade class lab.toml --out out --no-sandbox")
        .ok()
        .prints(&["ann faults 96", "graded or passed over: bo."]);
    let page = folder.read("out/teacher.html");
    holds(&page, &["faults, 36 of 40 points", "It forfeits (illegal).", "of 100 points"]);
}
