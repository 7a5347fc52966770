//! What users stored with release 0.1.1, and the JSON that their programs read.
//!
//! The results in tests/data/release-0.1.1 are as commit 970a284 wrote them for the bots
//! beside them. Neither may ever change.

use serde_json::Value;

use super::release::assert_extends;
use crate::support::*;

/// Fields that hold sentences for people. Their wording may change, but they may not go.
const PROSE: [&str; 7] = ["moves", "detail", "hint", "why", "text", "verdict", "finding"];

fn released_files() -> Folder {
    files_of("0.1.1")
}

pub fn files_of(release: &str) -> Folder {
    let folder = Folder::new();
    folder.copy_folder(&format!("crates/referee/tests/data/release-{release}"), ".");
    folder
}

pub fn stored(folder: &Folder, name: &str) -> Value {
    serde_json::from_str(&folder.read(name)).unwrap()
}

pub fn without_wording(value: Value) -> Value {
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
            fields.into_iter().filter(|(key, _)| key != "seconds").map(field).collect()
        }
        other => other,
    }
}

#[track_caller]
pub fn assert_keeps_fields(folder: &Folder, command: &str, name: &str) {
    let found = folder.run(&format!("{command} --format json")).json();
    assert_extends(&without_wording(found), &without_wording(stored(folder, name)), name);
}

#[test]
fn its_record_opens() {
    let folder = released_files();
    assert_eq!(folder.events("report cut.jsonl")[0]["complete"], false);
    folder.run("replay cut.jsonl --limit 1").ok();
}

/// Its bots use randomness in every way that the referee seeds, so this also pins those draws.
#[test]
#[ignore = "needs Python, Node and a JDK"]
fn a_record_of_bots_with_several_files_is_left_as_it_is_and_plays_again_to_the_same_result() {
    let folder = released_files();
    let record = folder.read("cut.jsonl");
    folder.run("run cut.toml --record cut.jsonl --resume").refuses(&["only release 0.1.1"]);
    assert_eq!(folder.read("cut.jsonl"), record);
    // These are the changelog's steps for a folder whose bot.py is a program with a `choose`.
    let declared = r#""bots/program", name = "bot", kind = "program""#;
    folder.write("cut.toml", folder.read("cut.toml").replace(r#""bots/program""#, declared));
    let reused = folder.events("run cut.toml --reuse cut.jsonl");
    assert_extends(&reused, &stored(&folder, "cut-result.json"), "events");
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn no_field_of_json_is_lost() {
    let folder = released_files();
    assert_keeps_fields(&folder, "compare class/bo --heaps 2,3", "compare.json");
    assert_keeps_fields(&folder, "check class/bo --heaps 2,3", "check.json");
    assert_keeps_fields(
        &folder,
        "duel class/ann.py bots/draws.py --seed 3 --openings random",
        "duel.json",
    );
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn its_folder_of_grades_can_be_graded_into() {
    let folder = released_files();
    let grades = || without_wording(csv_rows(&folder.read("graded/grades.csv")));
    let released = grades();
    let command = "grade class --heaps 2,3 --out graded --no-sandbox --measure accuracy";
    assert_keeps_fields(&folder, command, "grade.json");
    assert_extends(&grades(), &released, "grades.csv");
}
