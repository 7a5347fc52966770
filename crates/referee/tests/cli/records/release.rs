//! What stored records rely on, held against the output of release 0.1.0.
//!
//! Each `.txt` file in tests/data/release-0.1.0 has commands, and under each what commit
//! 592e897 gave for it. Those lines may never change.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::support::*;

fn data(name: &str) -> std::path::PathBuf {
    repo("crates/referee/tests/data/release-0.1.0").join(name)
}

/// Runs each command of a file, and compares the lines that `observe` gives, in any order. Only
/// those count that are still `pinned`, given the command and the release's lines.
fn holds_for(
    file: &str,
    observe: impl Fn(&str) -> Vec<String>,
    pinned: impl Fn(&str, &[&str], &str) -> bool,
) {
    let text = fs::read_to_string(data(file)).unwrap();
    let cases: Vec<&str> = text.split("$ referee ").skip(1).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let (command, expected) = case.split_once('\n').unwrap();
        let (mut expected, mut found) = (Vec::from_iter(expected.lines()), observe(command));
        found.retain(|line| pinned(command, &expected, line));
        let all = expected.clone();
        expected.retain(|line| pinned(command, &all, line));
        if command.starts_with("compare") {
            // A second process is asked some questions again.
            found = Vec::from_iter(BTreeSet::from_iter(found));
            expected = Vec::from_iter(BTreeSet::from_iter(expected));
        }
        expected.sort_unstable();
        found.sort_unstable();
        assert_eq!(found, expected, "{command}");
    }
}

/// These keys of each game that a command plays.
fn games(command: &str, keys: &[&str]) -> Vec<String> {
    let folder = Folder::new();
    folder.run(&format!("{command} --record r")).ok();
    let record = folder.read("r");
    let lines = record.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let games = lines.filter(|line| line["type"] == "game");
    games
        .map(|game| Value::from_iter(keys.iter().map(|key| game[key].clone())).to_string())
        .collect()
}

/// The commands enter a lone bot, so this also pins its opponents. `perfect` has changed in all
/// games but uncapped Nim.
#[test]
fn a_seed_gives_the_same_games_for_every_built_in() {
    let observe = |command: &str| games(command, &["first", "second", "number", "moves", "winner"]);
    holds_for("games.txt", observe, |command, _, game| {
        let is_uncapped = !command.contains("--max-take") && !command.contains("parity");
        is_uncapped || !command.contains("=perfect") && !game.contains("perfect")
    });
}

#[test]
fn openings_come_in_the_same_order() {
    holds_for("openings.txt", |command| games(command, &["number", "opening"]), |_, _, _| true);
}

#[test]
fn programs_and_libraries_are_sent_the_same_rules_and_seeds() {
    let source = "crates/referee/tests/bots/echo.c";
    let observe = |command: &str| {
        let folder = Folder::new();
        folder.compile(source, "echo.so", &[]).compile_program(source, "echo");
        folder.run(command).ok();
        folder.read("heard").lines().map(String::from).collect()
    };
    // `compare` now takes further samples, in games.
    holds_for("seeds.txt", observe, |command, released, line| {
        !command.starts_with("compare") || released.contains(&line)
    });
}

/// Every field that the release gave has its value still. New ones may stand beside them.
pub fn assert_extends(found: &Value, old: &Value, path: &str) {
    match old {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, old)| assert_extends(&found[key], old, &format!("{path}.{key}"))),
        Value::Array(old) => {
            assert_eq!(items(found).len(), old.len(), "{path}");
            items(found).iter().zip(old).for_each(|(found, old)| assert_extends(found, old, path))
        }
        Value::Number(number) if number.is_f64() => near(found, number.as_f64().unwrap(), 1e-9),
        _ => assert_eq!(found, old, "{path}"),
    }
}

#[cfg(unix)]
#[test]
fn a_record_that_was_cut_short_resumes_to_the_same_result() {
    let folder = Folder::new();
    for name in ["cut.jsonl", "cut.toml", "cut-bot.sh"] {
        folder.copy(&data(name), name);
    }
    assert_eq!(folder.events("report cut.jsonl")[0]["complete"], false);
    let expected = serde_json::from_slice(&fs::read(data("cut-result.json")).unwrap()).unwrap();
    assert_extends(&folder.events("run cut.toml --record cut.jsonl --resume"), &expected, "events");
}
