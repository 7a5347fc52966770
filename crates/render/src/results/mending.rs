//! The one thing to mend, with which a result opens.

use ishitori_analysis::asking::{CodeLine, Fault};
use ishitori_analysis::compare::CANNOT_START;

use crate::document::{Block, Body, Entry, Evidence, Tone};

pub fn lay_out(body: &mut Body, sentences: &str, line: Option<&CodeLine>) {
    body.add(Block::Points(Tone::Prominent, vec![format!("Mend this first: {sentences}")]));
    line.iter().for_each(|line| code_line(body, line));
}

pub fn code_line(body: &mut Body, CodeLine { file, number, code }: &CodeLine) {
    let place = format!("{file}, line {number}");
    body.verbatim(if code.is_empty() { place } else { format!("{place}:\n    {code}") });
}

/// Why a bot cannot start, as a sentence.
pub fn cause_of_failure(fault: &Fault) -> String {
    let cause = fault.detail.trim_start_matches(CANNOT_START);
    // Without a line of code, the compiler's first error or the bot's last words tell the most.
    as_sentence(&if fault.line.is_some() { cause.into() } else { fault.gist(cause) })
}

/// A clause about a bot, as a sentence.
pub fn as_sentence(clause: &str) -> String {
    let clause = clause.trim_end_matches('.');
    // Any other first word may be the name of a file, whose letters must stay as they are.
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
    body.entry(Entry { evidence, ..Entry::new("Until that is mended, it can make no move.") });
}
