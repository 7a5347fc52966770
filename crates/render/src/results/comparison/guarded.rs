//! What a student is shown of a comparison under an assignment's hints.
//!
//! With fewer than all hints, the blocks are chosen one by one. So nothing that the full layout
//! gains can give a winning move away.

use ishitori_analysis::compare::Comparison;
use ishitori_analysis::course::Hints;
use ishitori_analysis::plan::Bot;

use super::{layout, lists, sentences};
use crate::document::{Body, Document, Group};
use crate::results::entered;

pub fn document<'a>(comparison: &'a Comparison, bot: &'a Bot, hints: Hints) -> Document<'a> {
    if hints == Hints::All {
        return layout::document(comparison, bot);
    }
    Document::new(move |body| {
        body.title(format!("{} against best play", comparison.bot));
        overview(body, comparison, hints);
        let reproducible = (!body.is_web_page()).then_some(bot);
        details(body, comparison, reproducible, hints);
    })
}

pub fn overview(body: &mut Body, comparison: &Comparison, hints: Hints) {
    if hints == Hints::All {
        return layout::overview(body, comparison);
    }
    entered::lay_out(body, &comparison.entry);
    body.aside(sentences::setting(comparison));
    body.outcome(sentences::verdict(&comparison.summary));
    for caveat in sentences::caveats(&comparison.summary) {
        body.paragraph(caveat);
    }
}

/// A page has room for only one map of positions, which goes to the comparison that has one.
pub fn details(body: &mut Body, comparison: &Comparison, bot: Option<&Bot>, hints: Hints) {
    match hints {
        Hints::All if comparison.map.is_some() => layout::details(body, comparison, bot),
        Hints::All => layout::lists_and_chances(body, comparison, bot),
        Hints::Positions => body.group(Group::Section { id: None }, |body| {
            lists::mistakes_without_answers(body, comparison, bot);
            lists::faults(body, comparison, bot);
            lists::changes(body, comparison);
        }),
        Hints::None => body.group(Group::Section { id: None }, |body| {
            lists::faults(body, comparison, bot);
        }),
    }
}
