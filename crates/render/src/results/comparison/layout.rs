//! The details of a comparison with all hints, in their order.

use ishitori_analysis::compare::Comparison;
use ishitori_analysis::policy::Method;
use ishitori_analysis::rates::BySeat;
use ishitori_analysis::text::chance;
use ishitori_analysis::variants::{PositionData, with_game};
use ishitori_core::Game;

use super::view::View;
use super::{line, lists, map, sentences};
use crate::document::{Body, Group, Table};
use crate::results::words;

/// All that follows the opening.
pub fn details(body: &mut Body, comparison: &Comparison, view: View) {
    if !body.is_web_page() {
        return details_without_map(body, comparison, view);
    }
    // The map's cells speak in the terms of the theory, even where the bot makes no mistake.
    theory(body, comparison);
    map::lay_out(body, comparison);
    lists_and_chances(body, comparison, view);
}

pub fn details_without_map(body: &mut Body, comparison: &Comparison, view: View) {
    if comparison.summary.mistake_count > 0 {
        theory(body, comparison);
    }
    lists_and_chances(body, comparison, view);
}

/// The game's solution, worked out at the first mistake or else at the start.
fn theory(body: &mut Body, comparison: &Comparison) {
    let rules = &comparison.summary.rules;
    let mistake = comparison.mistakes.iter().next().map(|mistake| mistake.position);
    let start = || with_game!(rules, |game| PositionData::of(&game.start()));
    body.heading("How to win");
    words::theory(body, rules, &mistake.unwrap_or_else(start));
}

fn lists_and_chances(body: &mut Body, comparison: &Comparison, view: View) {
    body.group(Group::Section { id: None }, |body| {
        lists::mistakes(body, comparison, view);
        lists::faults(body, comparison, view);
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
    body.paragraph(sentences::losing_seat(&summary.rules));
    if let Some(refutation) = &comparison.refutation {
        body.paragraph(sentences::shortest_line(refutation));
    } else if !summary.is_flawless() {
        body.paragraph(
            "No opponent can lead it from the start to any position where it goes wrong.",
        );
    }
}

fn chance_row(opponent: &str, method: Method, by_seat: BySeat) -> Vec<String> {
    let remark = if method == Method::Sampled { " (sampled)" } else { "" };
    vec![format!("{opponent}{remark}"), chance(by_seat.first), chance(by_seat.second)]
}
