//! The top of a comparison: the score, the one thing to fix, and what the words mean.

use ishitori_analysis::compare::{Comparison, Measure};
use ishitori_analysis::course::Hints;
use ishitori_analysis::policy::Cutoff;

use super::advice::Advice;
use super::view::View;
use super::{causes, lists, sentences};
use crate::document::{Block, Body, Tone};
use crate::results::{entered, fix, words};

pub fn lay_out(body: &mut Body, comparison: &Comparison, view: View) {
    let summary = &comparison.summary;
    if view.hints != Hints::None {
        lists::changes(body, comparison);
    }
    body.outcome(sentences::verdict(summary));
    let halves = (summary.measure == Measure::Score).then(|| sentences::halves(summary));
    let points = [halves.unwrap_or_default(), sentences::warnings(summary)].concat();
    if !points.is_empty() {
        body.paragraph(points.join(" "));
    }
    if let Some(advice) = Advice::new(comparison, view.hints) {
        let fault = advice.fault(comparison);
        let line = fault.and_then(|group| group.first.line.as_deref());
        entered::notes_before_advice(body, &comparison.entry);
        fix::lay_out(body, &advice.sentences(comparison, view.hints), line);
        if let Some(listed) = comparison.fault_groups.first().filter(|_| fault.is_some()) {
            let places = lists::where_it_forfeits(body, comparison, listed, view);
            body.entry(places);
        }
    }
    let tells_causes = view.hints == Hints::All && summary.agreement.is_none() && !body.is_brief();
    let further =
        body.new_sentences(if tells_causes { causes::further(summary) } else { Vec::new() });
    if !further.is_empty() {
        body.add(Block::Points(Tone::Plain, further));
    }
    for caveat in body.new_sentences(sentences::caveats(summary)) {
        body.paragraph(caveat);
    }
    if summary.cutoff == Some(Cutoff::Faults) && view.bot.is_some() && !view.is_for_student {
        body.paragraph("A higher --max-faults lets asking go on for longer.");
    }
    body.definitions(terms(comparison));
    body.definitions(words::rules(&summary.rules));
    if !body.is_brief() {
        body.aside(setting(comparison));
        entered::lay_out(body, &comparison.entry);
    }
}

/// A brief comparison ends with one paragraph on the rules, the method and the code that was run.
pub fn closing(body: &mut Body, comparison: &Comparison) {
    if body.is_brief() {
        body.aside_once(
            [setting(comparison)].into_iter().chain(entered::sentences(&comparison.entry)),
        );
    }
}

/// The meaning of the words that the verdict uses.
fn terms(comparison: &Comparison) -> Vec<&'static str> {
    let summary = &comparison.summary;
    let mut terms = match summary.agreement {
        Some(_) => Vec::new(),
        None => vec![words::WON_POSITION, words::ACCURACY],
    };
    let has_halves = summary.measure == Measure::Score && summary.score.games.is_some();
    terms.extend(has_halves.then_some("The score is the mean of games and moves."));
    terms.extend(summary.measured().interval.map(|_| words::INTERVAL));
    terms.extend((summary.fault_count > 0).then_some(words::FAULT));
    terms.extend(comparison.samples.map(|_| words::SEED));
    terms
}

fn setting(comparison: &Comparison) -> String {
    format!("{}; {}.", comparison.summary.rules, sentences::method(comparison))
}
