//! What a student is shown of a comparison under an assignment's hints.
//!
//! Below `Hints::All`, each block that is shown is listed explicitly. So a block that is later
//! added to the full layout cannot leak a winning move.

use ishitori_analysis::compare::Comparison;
use ishitori_analysis::course::Hints;
use ishitori_analysis::plan::BotSpec;

use super::view::View;
use super::{layout, lists, opening};
use crate::document::{Body, Document, Group};

/// `bot` is `None` if the command line cannot run the bot, as with a function in a notebook.
pub fn document<'a>(
    comparison: &'a Comparison,
    bot: Option<&'a BotSpec>,
    hints: Hints,
) -> Document<'a> {
    Document::new(move |body| {
        let view = View::of_command(body, bot, hints);
        body.title(format!("{} against best play", comparison.bot));
        opening::lay_out(body, comparison, view);
        details(body, comparison, view);
    })
}

/// The details that the hint level allows. A page has room for only one map of positions, so in a
/// student's feedback only one part's comparison keeps its map.
pub fn details(body: &mut Body, comparison: &Comparison, view: View) {
    match view.hints {
        // This bot is graded on agreement with another bot, not on best play.
        _ if comparison.summary.agreement.is_some() => {
            body.group(Group::Section { id: None }, |body| {
                lists::differences(body, comparison);
                lists::faults(body, comparison, view);
            })
        }
        Hints::All if comparison.map.is_some() || !view.is_for_student => {
            layout::details(body, comparison, view)
        }
        Hints::All => layout::details_without_map(body, comparison, view),
        Hints::Positions => body.group(Group::Section { id: None }, |body| {
            lists::mistakes_without_answers(body, comparison, view);
            lists::faults(body, comparison, view);
        }),
        Hints::None => body.group(Group::Section { id: None }, |body| {
            lists::faults(body, comparison, view);
        }),
    }
    opening::closing(body, comparison);
}
