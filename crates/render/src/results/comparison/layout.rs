//! The parts of a comparison, in their order.

use ishitori_analysis::compare::Comparison;
use ishitori_analysis::plan::Bot;
use ishitori_analysis::policy::Method;
use ishitori_analysis::rates::BySeat;
use ishitori_analysis::text::chance;

use super::{line, lists, map, sentences};
use crate::document::{Block, Body, Document, Group, Table, Tone};
use crate::results::entered;

pub fn document<'a>(comparison: &'a Comparison, bot: &'a Bot) -> Document<'a> {
    Document::new(move |body| {
        body.title(format!("{} against best play", comparison.bot));
        overview(body, comparison);
        // A web page may be passed on, and a command would show the paths on this machine.
        let reproducible = (!body.is_web_page()).then_some(bot);
        details(body, comparison, reproducible);
    })
}

/// What was asked, and what came of it.
pub fn overview(body: &mut Body, comparison: &Comparison) {
    entered::lay_out(body, &comparison.entry);
    body.aside(sentences::setting(comparison));
    body.outcome(sentences::verdict(&comparison.summary));
    body.add(Block::Points(Tone::Prominent, sentences::findings(&comparison.summary)));
    for caveat in sentences::caveats(&comparison.summary) {
        body.paragraph(caveat);
    }
}

/// All that follows the overview. With the `bot`, its first fault has a command to reproduce it.
pub fn details(body: &mut Body, comparison: &Comparison, bot: Option<&Bot>) {
    if body.is_web_page() {
        map::lay_out(body, comparison);
    }
    lists_and_chances(body, comparison, bot);
}

/// The details that follow the map.
pub fn lists_and_chances(body: &mut Body, comparison: &Comparison, bot: Option<&Bot>) {
    body.group(Group::Section { id: None }, |body| {
        lists::mistakes(body, comparison, bot);
        lists::faults(body, comparison, bot);
        chances(body, comparison);
        line::lay_out(body, comparison);
        lists::changes(body, comparison);
    });
}

fn chances(body: &mut Body, comparison: &Comparison) {
    let summary = &comparison.summary;
    let Some(worst) = summary.worst_case else { return };
    let known = summary
        .against
        .iter()
        .map(|against| chance_row(&against.bot, against.method, against.chance));
    body.heading("Its chance to win");
    body.table(
        Table::default()
            .text(["against"])
            .figures(["moving first", "moving second"])
            .rows(known)
            .rows([chance_row("an opponent who knows its mistakes", summary.method, worst)]),
    );
    if let Some(refutation) = &comparison.refutation {
        body.paragraph(sentences::shortest_line(refutation));
    } else if !summary.is_flawless() {
        body.paragraph("No opponent can lead it from the start to any position listed above.");
    }
}

fn chance_row(opponent: &str, method: Method, by_seat: BySeat) -> Vec<String> {
    let remark = if method == Method::Sampled { " (sampled)" } else { "" };
    vec![format!("{opponent}{remark}"), chance(by_seat.first), chance(by_seat.second)]
}
