//! What users stored with release 0.2.0, and the JSON that their programs read.
//!
//! The results in tests/data/release-0.2.0 are as commit 2a5aaed wrote them for the bots
//! beside them. Neither may ever change.

use serde_json::{Value, json};

use super::release::assert_extends;
use super::second_release::{assert_keeps_fields, files_of, stored, without_wording};
use crate::support::*;

fn released_files() -> Folder {
    files_of("0.2.0")
}

/// Every field that the release gave is still there, with a value of the same type.
fn assert_same_shape(found: &Value, old: &Value, path: &str) {
    match old {
        Value::Object(fields) => fields.iter().for_each(|(key, old)| {
            let found = found.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone"));
            assert_same_shape(found, old, &format!("{path}.{key}"))
        }),
        Value::Array(old) => items(found)
            .iter()
            .zip(old)
            .for_each(|(found, old)| assert_same_shape(found, old, path)),
        _ => assert_eq!(std::mem::discriminant(found), std::mem::discriminant(old), "{path}"),
    }
}

#[test]
fn its_record_gives_the_same_report_and_replay() {
    let folder = released_files();
    assert_keeps_fields(&folder, "report capped.jsonl", "report.json");
    assert_keeps_fields(&folder, "replay capped.jsonl --event capped --limit 2", "replay.json");
}

#[cfg(unix)]
#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn its_record_of_uncapped_nim_resumes_to_the_same_result() {
    let folder = released_files();
    let resumed = folder.events("run nim.toml --record nim-cut.jsonl --resume");
    assert_extends(&resumed, &stored(&folder, "run.json")["events"], "events");
}

#[test]
fn games_in_which_perfect_now_plays_otherwise_are_never_mixed_with_new_ones() {
    let folder = released_files();
    let changed =
        "bot `perfect` has changed between releases, and plays otherwise in event `capped`";
    let before = folder.read("capped.jsonl");
    folder.run("run capped.toml --record capped.jsonl --resume").refuses(&[changed]);
    assert_eq!(folder.read("capped.jsonl"), before);

    let fresh = folder.events("run capped.toml --record new.jsonl");
    folder.run("report capped.jsonl new.jsonl").refuses(&[changed]);
    let reused = folder
        .run("run capped.toml --reuse capped.jsonl --format json")
        .ok()
        .warns(&[changed])
        .json();
    // All 12 games of uncapped Nim stay, and in each other event the 4 that `perfect` is not in.
    assert_eq!(reused["reused_games"], 20);
    assert_eq!(reused["events"], fresh);
}

#[test]
fn the_json_of_built_ins_keeps_its_values() {
    let folder = released_files();
    for (command, name) in [
        ("run --bot pattern --bot perfect --bot random --exact --seed 1", "exact.json"),
        ("compare pattern --baseline pattern-verbatim --against greedy", "compare.json"),
        ("compare pattern --position 1,4,6", "position.json"),
        ("duel pattern random --seed 3 --openings random", "duel.json"),
        ("solve --heaps 21 --max-take 3 --table", "solve.json"),
        ("bots", "bots.json"),
    ] {
        assert_keeps_fields(&folder, command, name);
    }
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn the_json_of_a_class_keeps_its_fields_and_accuracy_gives_its_points() {
    let folder = released_files();
    assert_keeps_fields(&folder, "check class/bo.py --heaps 10 --max-take 3", "check.json");
    assert_keeps_fields(&folder, "grade class lab.toml --dry-run", "dry-run.json");
    // `perfect` plays otherwise under these rules, so the rates against it have changed.
    for (command, name) in [
        ("compare --bot-dir class --heaps 10 --max-take 3", "compare-class.json"),
        ("compare class/bo.py lab.toml", "compare-parts.json"),
        ("grade class lab.toml --out again --no-sandbox --measure accuracy", "grade.json"),
    ] {
        assert_same_shape(&folder.json(command), &stored(&folder, name), name);
    }
    let points = |dir| column(&csv_rows(&folder.read(&format!("{dir}/grades.csv"))), "points");
    assert_eq!(points("again"), points("graded"));
}

#[test]
#[cfg_attr(not(has_python), ignore = "needs Python")]
fn its_folder_of_grades_keeps_its_measure_until_it_is_graded_anew() {
    let folder = released_files();
    let released = stored(&folder, "grade.json")["bots"].take();
    let update = "grade late lab.toml --out graded --no-sandbox --update";
    folder
        .run(&format!("{update} --measure score"))
        .refuses(&["measure: then accuracy; accuracy, and now score; score"]);
    for _ in 0..2 {
        let rows = folder.json(update)["bots"].take();
        for old in items(&released) {
            let mut old = without_wording(old.clone());
            // The release gave these figures for the first part alone.
            for key in ["place", "score", "same_play"] {
                old.as_object_mut().unwrap().remove(key);
            }
            let name = old["bot"].as_str().unwrap();
            assert_extends(&without_wording(row(&rows, name).clone()), &old, name);
        }
        assert_eq!(column(&rows, "accuracy"), column(&rows, "score"));
        let late = &row(&rows, "di")["parts"];
        assert_eq!(column(late, "accuracy"), column(late, "score"));
        assert_eq!(column(&rows, "place"), json!([1, 3, null, 2]));
        let page = folder.read("graded/feedback/bo.html");
        holds(
            &page,
            &["Points: 39.05 of 100.", "Place 3 of 3", "It always takes one stone.", "board-data"],
        );
        assert_eq!((page.matches("Points: ").count(), page.matches("Place ").count()), (1, 1));
        holds(
            &folder.read("graded/teacher.html"),
            &["It always takes one stone.", "has no function"],
        );
    }
    let mut files = files_of("0.2.0").contents("graded");
    files.remove("ledger.json");
    assert!(folder.contents("graded/kept/1") == files);

    let regrade = "grade class lab.toml --out graded --no-sandbox";
    folder.run(regrade).ok().warns(&["was graded by accuracy, and is now graded by score"]);
    let late = row(&folder.json(update)["bots"], "di").clone();
    assert!(late["score"].as_f64() < late["accuracy"].as_f64(), "{late}");
    assert!(!folder.run(regrade).ok().err.contains("was graded by"));
}
