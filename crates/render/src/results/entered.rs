//! Reports which file and function the referee ran for a bot.

use std::collections::BTreeMap;

use ishitori_analysis::plan::Entry;
use ishitori_analysis::text::{list, list_some};

use crate::document::Body;

/// Formats other than HTML show the calls of at most this many bots.
const MOST_CALLS: usize = 8;

/// Names the file and the function that played, and adds each note on them.
pub fn lay_out(body: &mut Body, entry: &Entry) {
    body.aside_once(sentences(entry));
}

pub fn sentences(entry: &Entry) -> Vec<String> {
    let Some(words) = entry.in_words() else { return Vec::new() };
    let notes = entry.notes.iter().map(|note| format!("Note: {note}."));
    [format!("Entered {words}.")].into_iter().chain(notes).collect()
}

/// Tells how each bot that is a function was called.
pub fn calls(body: &mut Body, calls: &BTreeMap<String, Vec<String>>) {
    let most = if body.is_web_page() { usize::MAX } else { MOST_CALLS };
    let each = calls.iter().map(|(bot, calls)| {
        format!("{bot} as {}", list(calls.iter().map(|call| format!("`{call}`")), "and"))
    });
    if !calls.is_empty() {
        body.aside(format!("Called {}.", list_some(each, most, "and")));
    }
}
