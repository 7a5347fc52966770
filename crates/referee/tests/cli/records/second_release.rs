//! What users stored with release 0.1.1, and the JSON that their programs read.
//!
//! The results in tests/data/release-0.1.1 are as commit 970a284 wrote them for the bots
//! beside them. Neither may ever change.

use serde_json::Value;

use super::release::assert_extends;
use crate::support::*;

/// Fields that hold sentences for people. Their wording may change, but they may not go.
const PROSE: [&str; 6] = ["detail", "hint", "why", "text", "verdict", "finding"];

fn released_files() -> Folder {
    let folder = Folder::new();
    let data = repo("crates/referee/tests/data/release-0.1.1");
    folder.shell(&format!("cp -R '{}'/. .", data.display())).ok();
    folder
}

fn stored(folder: &Folder, name: &str) -> Value {
    serde_json::from_str(&folder.read(name)).unwrap()
}

fn without_wording(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_wording).collect(),
        Value::Object(fields) => {
            let field = |(key, value): (String, Value)| {
                let is_sentence = value.as_str().is_some_and(|text| text.contains(' '));
                match PROSE.contains(&key.as_str()) && is_sentence {
                    true => (key, "a sentence".into()),
                    false => (key, without_wording(value)),
                }
            };
            fields.into_iter().map(field).collect()
        }
        other => other,
    }
}

#[track_caller]
fn assert_keeps_fields(folder: &Folder, command: &str, name: &str) {
    let found = folder.run(&format!("{command} --format json")).json();
    assert_extends(&without_wording(found), &without_wording(stored(folder, name)), name);
}

/// Its bots draw chance in every way that the referee seeds, so this also pins those draws.
#[test]
#[ignore = "needs Python, Node and a JDK"]
fn a_record_of_functions_resumes_to_the_same_result() {
    let folder = released_files();
    assert_eq!(folder.events("report cut.jsonl")[0]["complete"], false);
    let resumed = folder.run("run cut.toml --record cut.jsonl --resume --format json").ok();
    assert_extends(&resumed.json()["events"], &stored(&folder, "cut-result.json"), "events");
    assert_eq!(resumed.err, "");
}

#[test]
#[ignore = "needs Python, Node and a JDK"]
fn its_games_are_reused_unless_a_bot_has_changed() {
    let folder = released_files();
    let games = folder.events("report cut.jsonl")[0]["games"].clone();
    assert_eq!(folder.json("run cut.toml --reuse cut.jsonl")["reused_games"], games);
    for changed in ["bots/weights.py", "bots/folder/step.txt", "bots/c/heaps.c"] {
        let text = folder.read(changed);
        folder.write(changed, format!("{text}\n"));
        folder.run("run cut.toml --record cut.jsonl --resume").refuses(&["fingerprint"]);
        folder.write(changed, text);
    }
}

#[test]
#[ignore = "needs Python"]
fn no_field_of_json_is_lost() {
    let folder = released_files();
    assert_keeps_fields(&folder, "compare class/bo --heaps 2,3", "compare.json");
    assert_keeps_fields(&folder, "check class/bo --heaps 2,3", "check.json");
    assert_keeps_fields(&folder, "duel class/ann.py bots/draws.py --seed 3", "duel.json");
}

#[test]
#[ignore = "needs Python"]
fn its_folder_of_grades_can_be_graded_into() {
    let folder = released_files();
    let grades = || without_wording(csv_rows(&folder.read("graded/grades.csv")));
    let released = grades();
    let command = "grade class --heaps 2,3 --out graded --no-sandbox";
    assert_keeps_fields(&folder, command, "grade.json");
    assert_extends(&grades(), &released, "grades.csv");
}
