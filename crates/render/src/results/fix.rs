//! The one thing to fix, with which a result opens.

use ishitori_analysis::asking::{CodeLine, Fault};
use ishitori_analysis::compare::CANNOT_START;

use crate::document::{Block, Body, Evidence, ListItem, Tone};

const FIRST: &str = "Fix this first";

/// Gives the advice, unless the document has given it before.
pub fn lay_out(body: &mut Body, sentences: &str, line: Option<&CodeLine>) {
    lay_out_with(body, sentences, "", line);
}

/// Like `lay_out`, with a `remark` after it.
pub fn lay_out_with(body: &mut Body, sentences: &str, remark: &str, line: Option<&CodeLine>) {
    if body.is_new(sentences) {
        let label = if body.is_new(FIRST) { FIRST } else { "To improve it" };
        body.add(Block::Points(Tone::Prominent, vec![format!("{label}: {sentences}{remark}")]));
        line.iter().for_each(|line| code_line(body, line));
    }
}

/// Labels all later advice "To improve it" instead of "Fix this first", for a bot with full points.
pub fn nothing_first(body: &mut Body) {
    body.is_new(FIRST);
}

pub fn code_line(body: &mut Body, CodeLine { file, number, code }: &CodeLine) {
    let place = format!("{file}, line {number}");
    body.verbatim(if code.is_empty() { place } else { format!("{place}:\n    {code}") });
}

/// Why a bot cannot start, as a sentence.
pub fn cause_of_failure(fault: &Fault) -> String {
    let cause = fault.detail.trim_start_matches(CANNOT_START);
    // Without a line of code, the compiler's first error or the end of the bot's stderr says the
    // most.
    as_sentence(&if fault.line.is_some() { cause.into() } else { fault.gist(cause) })
}

/// A clause about a bot, as a sentence.
pub fn as_sentence(clause: &str) -> String {
    let clause = clause.trim_end_matches('.');
    // Any other first word may be the name of a file, which must not be capitalised.
    if ["it ", "its ", "the "].iter().any(|word| clause.starts_with(word)) {
        format!("{}{}.", clause[..1].to_uppercase(), &clause[1..])
    } else {
        format!("{clause}.")
    }
}

/// Why a student's bot cannot start, with the evidence.
pub fn failure(body: &mut Body, fault: &Fault) {
    lay_out(body, &cause_of_failure(fault), fault.line.as_deref());
    let evidence = Evidence { fault: Some(fault.clone().for_student()), reproduce: None };
    if body.is_new(&(evidence.verbatim() + &fault.detail)) {
        body.entry(ListItem {
            evidence,
            ..ListItem::new("Until that is fixed, it can make no move.")
        });
    }
}
