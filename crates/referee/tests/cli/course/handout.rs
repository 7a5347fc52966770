//! `referee handout`. Its page is tested in `tests/browser/handout.py`.

use crate::support::*;

const NIM: &str = "[[event]]\nheaps = [4, 9]\ntakes = [2, 3]\nlast_stone = 'wins'\npoints = 60\n";
const PARITY: &str = "[[event]]\nstones = 11\npoints = 40\n";

/// The starter makes only legal moves in every part, through the function that is named, and is
/// far from perfect.
fn starts(language: &str, function: &str, parts: &str, file: &str, played_by: &str) {
    let folder = Folder::new();
    folder.write("lab.toml", format!("[assignment]\nfunction = '{function}'\n{parts}"));
    folder.run(&format!("handout lab.toml --out out --language {language}")).ok().prints(&[file]);
    let found = folder.json(&format!("compare out/{file} lab.toml"));
    assert_eq!(found["entry"]["function"], played_by, "{}", folder.read(&format!("out/{file}")));
    assert!(items(&found["parts"]).iter().all(|part| part["status"] == "mistakes"), "{found:#}");
    holds(&folder.read("out/README.md"), &[file, played_by]);
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn a_starter_has_the_function_that_is_named() {
    for (language, file) in [("python", "bot.py"), ("js", "bot.js"), ("java", "Bot.java")] {
        let class_file = if language == "java" { "Agent.java" } else { file };
        starts(language, "my_move", NIM, file, "my_move");
        starts(language, "Agent.act", NIM, class_file, "Agent.act");
        starts(language, "Agent.act", PARITY, class_file, "Agent.act");
        starts(language, "my_move", &[NIM, PARITY].concat(), file, "choose");
        starts(language, "pick(takes, last_move, heaps)", NIM, file, "pick");
        starts(language, "pick(rng, mine, stones, rules)", PARITY, file, "pick");
    }
}

#[test]
fn a_starter_has_the_declared_parameters_or_else_those_in_which_the_parts_differ() {
    let parts = "event = [{ heaps = [21], max_take = 3, points = 1 }, { heaps = [9], max_take = 2, last_stone = 'wins', points = 1 }]";
    for (flags, file, signature) in [
        (
            "--function 'pick(max_take, stones)'",
            "bot.py",
            "def pick(max_take: int, stones: int) -> int:",
        ),
        (
            "--function 'pick(max_take, stones)' --language java",
            "Bot.java",
            "int pick(int max_take, int stones) {",
        ),
        ("", "bot.py", "moves: list[tuple[int, int]], max_take: int, last_stone: str)"),
        ("--language js", "bot.js", "function choose(heaps, moves, max_take, last_stone) {"),
    ] {
        let folder = Folder::new();
        folder.write("lab.toml", parts).run(&format!("handout lab.toml --out out {flags}")).ok();
        holds(&folder.read(&format!("out/{file}")), &[signature]);
    }
}

#[test]
fn a_starter_in_c_plays_every_part() {
    let folder = Folder::new();
    folder.write("lab.toml", [NIM, PARITY].concat());
    folder
        .run("handout lab.toml --out out --language c")
        .ok()
        .warns(&["only Python and JavaScript"]);
    holds(&folder.read("out/README.md"), &["referee compare bot.c"]);
    let found = folder.json("compare out/bot.c lab.toml");
    assert!(items(&found["parts"]).iter().all(|part| part["status"] == "mistakes"), "{found:#}");
}

#[test]
fn the_rules_name_each_part_and_give_no_theory() {
    let folder = Folder::new();
    folder.write(
        "lab.toml",
        format!("[assignment]\ntitle = 'Lab 3'\nhints = 'positions'\n{NIM}{PARITY}"),
    );
    folder.run("handout lab.toml --out out").ok();
    let rules = folder.read("out/README.md");
    holds(
        &rules,
        &["# Lab 3", "100 points", "60 points", "Take 2 or 3", "11 stones", "costs 10.0%"],
    );
    let all = rules + &folder.read("out/check.html") + &folder.read("out/bot.py");
    assert!(["Grundy", "XOR", "nim-sum", "multiple of"].iter().all(|word| !all.contains(word)));
}

#[test]
fn nothing_is_overwritten_and_a_large_game_is_refused() {
    let folder = Folder::new();
    folder.run("handout --heaps 30,30,30 --out out").refuses(&["limit of 5,000 positions"]);
    folder.run("handout --heaps 1e6,1e6,1e6 --out out").refuses(&["limit of 5,000 positions"]);
    assert!(!folder.path("out").exists());
    folder.write("out/bot.py", "mine");
    folder.run("handout --out out").refuses(&["bot.py exists"]);
    assert_eq!(
        (folder.read("out/bot.py"), folder.read("out/check.html")),
        ("mine".into(), "".into())
    );
}

#[test]
fn an_adapter_leaves_the_starter_to_the_teacher() {
    let folder = Folder::new();
    folder
        .write("adapter.c", "")
        .write("lab.toml", format!("[assignment]\nadapter = 'adapter.c'\n{NIM}"));
    folder
        .run("handout lab.toml --out out")
        .ok()
        .warns(&["there is no starter", "there is no check.html"])
        .prints(&["Wrote README.md in out."]);
}
