//! The top of a comparison: the score, the one thing to mend, and what the words mean.

use ishitori_analysis::compare::Comparison;
use ishitori_analysis::course::Hints;
use ishitori_analysis::policy::Cutoff;

use super::advice::Advice;
use super::view::View;
use super::{causes, lists, sentences};
use crate::document::{Block, Body, Tone};
use crate::results::{entered, mending, words};

pub fn lay_out(body: &mut Body, comparison: &Comparison, view: View) {
    let summary = &comparison.summary;
    body.outcome(sentences::verdict(summary));
    if let Some(advice) = Advice::new(comparison, view.hints) {
        let fault = advice.fault(comparison);
        let line = fault.and_then(|group| group.first.line.as_deref());
        mending::lay_out(body, &advice.sentences(comparison, view.hints), line);
        if let Some(listed) = comparison.fault_groups.first().filter(|_| fault.is_some()) {
            body.entry(lists::where_it_forfeits(comparison, listed, view));
        }
    }
    let further = if view.hints == Hints::All { causes::further(summary) } else { Vec::new() };
    if !further.is_empty() {
        body.add(Block::Points(Tone::Plain, further));
    }
    for caveat in sentences::caveats(summary) {
        body.paragraph(caveat);
    }
    if summary.cutoff == Some(Cutoff::Faults) && view.bot.is_some() && !view.is_for_student {
        body.paragraph("A higher --max-faults lets asking go on for longer.");
    }
    body.aside(terms(comparison));
    body.aside(words::rules(&summary.rules));
    body.aside(setting(comparison));
    entered::lay_out(body, &comparison.entry, view.is_for_student);
}

/// The meaning of the words that the verdict uses.
fn terms(comparison: &Comparison) -> String {
    let mut terms = vec![words::WON_POSITION, words::SCORE];
    terms.extend((comparison.summary.fault_count > 0).then_some(words::FAULT));
    terms.extend(comparison.samples.map(|_| words::SEED));
    terms.join(" ")
}

fn setting(comparison: &Comparison) -> String {
    format!("{}; {}.", comparison.summary.rules, sentences::method(comparison))
}
