//! The bots of `tests/bots/table.toml`, run against the host of each language.

use serde_json::{Value, json};

use crate::support::*;

fn table() -> Value {
    toml::from_str(include_str!("../../bots/table.toml")).unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The step of `check` that tells of a bot's move at 3-5-7.
fn ask(folder: &Folder, file: &str, seed: u64) -> Value {
    let flags = "--position 3,5,7 --last-move 1,3 --option depth=4 --format json";
    let report = folder.run(&format!("check {file} --seed {seed} {flags}")).json();
    let step = items(&report["steps"]).iter().find(|step| step["step"] == "legal");
    step.unwrap_or_else(|| panic!("{report:#}")).clone()
}

fn check_answers(language: &str, file: &str) {
    let (table, folder) = (table(), Folder::new());
    for case in items(&table["answer"]) {
        folder.write(file, text(&table["frame"][language]).replace("BODY", text(&case[language])));
        let step = ask(&folder, file, 5);
        let expected = case["except"].get(language).unwrap_or(case);
        assert_eq!(step["fault"]["kind"], expected["fault"], "{}: {step:#}", case["what"]);
        let hint = step["fault"]["hint"].as_str().unwrap_or("");
        holds(&format!("{} {hint}", text(&step["detail"])), &[text(&expected["words"])]);
    }
    // The last answer is random.
    let take = |seed| ask(&folder, file, seed)["detail"].clone();
    let seeds = [81_726_354, 6_214_884_477_743_415, 902_113_554_017, 5_521];
    let takes = seeds.map(take);
    assert_eq!(take(seeds[1]), takes[1]);
    assert!(takes.iter().any(|take| *take != takes[0]), "{takes:?}");
}

fn check_slips(language: &str, file: &str) {
    let (table, folder) = (table(), Folder::new());
    for case in items(&table["slip"]) {
        let frame = text(&table["slip_frame"][language]);
        folder.write(file, frame.replace("CONDITION", text(&case[language])));
        let found = folder.run(&format!("compare {file} {ONE_HEAP} --seed 5 --format json")).json();
        assert_eq!(found["chance"], case["chance"], "{}", case["what"]);
        if case["chance"] != json!("unseeded") {
            assert_eq!(found["wants_last_move"], case["reads_last_move"], "{}", case["what"]);
        }
        assert!((0.05..1.0).contains(&found["score"].as_f64().unwrap()), "{found:#}");
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn python() {
    check_answers("python", "bot.py");
    check_slips("python", "bot.py");
}

#[test]
#[ignore = "needs Node"]
fn javascript() {
    check_answers("javascript", "bot.js");
    check_slips("javascript", "bot.js");
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    check_answers("java", "Bot.java");
}
