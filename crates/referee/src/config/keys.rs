//! Which keys belong in which part of a tournament file.

use super::bots::entrants;
use super::event::PLAY_KEYS;
use super::input::problem::Problem;
use super::input::settings::{Setting, Settings};
use super::rules;

pub const RUN_KEYS: &[&str] =
    &["seed", "start_time", "memory", "max_faults", "max_processes", "tiebreak"];

/// The keys that a part of an assignment may set, and that `[assignment]` may set for all parts.
pub const PART_KEYS: &[&str] =
    &["measure", "against", "full_at", "hidden", "function", "adapter", "options", "entry"];

fn assignment_keys() -> Vec<&'static str> {
    [&["title", "hints", "fault_penalty", "samples", "time_budget", "kind"], PART_KEYS].concat()
}

pub fn check_top(top: &Settings) -> Result<(), Problem> {
    top.check_keys(&top_keys(), home)?;
    assignment(top).map(drop)
}

/// The table under `[assignment]`, with its keys checked.
pub fn assignment(top: &Settings) -> Result<Option<&Settings>, Problem> {
    let Some(setting) = top.get("assignment") else { return Ok(None) };
    let table = setting.table().ok_or_else(|| {
        let problem = setting.problem("`assignment` must be one table");
        problem.help("write [assignment], with single brackets, once")
    })?;
    table.check_keys(&assignment_keys(), home)?;
    Ok(Some(table))
}

fn top_keys() -> Vec<&'static str> {
    [
        RUN_KEYS,
        PLAY_KEYS,
        &["sandbox", "allow_read", "bot_dir", "adapter", "assignment", "event", "bot"],
    ]
    .concat()
}

pub fn event_keys() -> Vec<&'static str> {
    [&["name", "bots", "points", "sweep"][..], &rules::keys(), PLAY_KEYS, PART_KEYS].concat()
}

/// A hint on where a misplaced key belongs.
fn home(key: &str) -> Option<&'static str> {
    match key {
        "bots" => Some("begin each bot with [[bot]]; a list of names belongs under [[event]]"),
        "bot" | "event" => None,
        "function" | "options" | "kind" => Some("it belongs under [assignment], or under [[bot]]"),
        _ if PART_KEYS.contains(&key) => Some("it belongs under [assignment], or under [[event]]"),
        _ if assignment_keys().contains(&key) && !top_keys().contains(&key) => {
            Some("it belongs under [assignment]")
        }
        _ if top_keys().contains(&key) => Some(
            "it belongs at the top of the file, above the first [[event]] or [[bot]], and above [assignment]",
        ),
        _ if event_keys().contains(&key) => Some("it belongs under [[event]]"),
        _ if entrants::KEYS.contains(&key) => Some("it belongs under [[bot]]"),
        _ => None,
    }
}

/// The tables under `[[key]]`, with their keys checked.
pub fn tables<'a>(
    top: &'a Settings,
    key: &str,
    known: &[&str],
) -> Result<Vec<(&'a Setting, &'a Settings)>, Problem> {
    let Some(setting) = top.get(key) else { return Ok(Vec::new()) };
    let misshapen = || {
        let problem = setting.problem(format!("`{key}` must be a list of tables"));
        problem.help(format!("write [[{key}]], with double brackets, above each {key}"))
    };
    let checked = |place: &'a Setting| {
        let table = place.table().ok_or_else(misshapen)?;
        table.check_keys(known, home).map(|()| (place, table))
    };
    setting.list().ok_or_else(misshapen)?.iter().map(checked).collect()
}
