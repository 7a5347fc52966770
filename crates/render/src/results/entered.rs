//! What the referee has entered for a bot.

use ishitori_analysis::plan::Entry;

use crate::document::Body;

/// Names the file and the function that played, and adds each note on them.
pub fn lay_out(body: &mut Body, entry: &Entry, is_for_student: bool) {
    let Some(words) = entry.in_words() else { return };
    let notes = entry.notes.iter().map(|note| format!(" Note: {note}."));
    let advice = entry.advice.iter().filter(|_| !is_for_student).map(|text| format!(" {text}."));
    body.aside(format!("Entered {words}.{}", notes.chain(advice).collect::<String>()));
}
