//! What a student is shown of a comparison under an assignment's hints.
//!
//! With fewer than all hints, the blocks are chosen one by one. So nothing that the full layout
//! gains can give a winning move away.

use ishitori_analysis::compare::Comparison;
use ishitori_analysis::course::Hints;
use ishitori_analysis::plan::Bot;

use super::view::View;
use super::{layout, lists, opening};
use crate::document::{Body, Document, Group};

/// The `bot` is `None` if no command can enter it, as with a function in a notebook.
pub fn document<'a>(
    comparison: &'a Comparison,
    bot: Option<&'a Bot>,
    hints: Hints,
) -> Document<'a> {
    Document::new(move |body| {
        let view = View::of_command(body, bot, hints);
        body.title(format!("{} against best play", comparison.bot));
        opening::lay_out(body, comparison, view);
        details(body, comparison, view);
    })
}

/// A page has room for only one map of positions, which goes to the comparison that has one.
pub fn details(body: &mut Body, comparison: &Comparison, view: View) {
    match view.hints {
        Hints::All if comparison.map.is_some() || !view.is_for_student => {
            layout::details(body, comparison, view)
        }
        Hints::All => layout::details_without_map(body, comparison, view),
        Hints::Positions => body.group(Group::Section { id: None }, |body| {
            lists::mistakes_without_answers(body, comparison, view);
            lists::faults(body, comparison, view);
            lists::changes(body, comparison);
        }),
        Hints::None => body.group(Group::Section { id: None }, |body| {
            lists::faults(body, comparison, view);
        }),
    }
}
