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
    [format!("Entered {words}.")].into_iter().chain(notes(entry)).collect()
}

/// Shows the notes ahead of the advice on a bot's play: code that was not run, such as a notebook's
/// training cell, may be the real cause. They are not repeated later.
pub fn notes_before_advice(body: &mut Body, entry: &Entry) {
    body.paragraph_once(notes(entry));
}

fn notes(entry: &Entry) -> impl Iterator<Item = String> {
    entry.notes.iter().map(|note| format!("Note: {note}."))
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
