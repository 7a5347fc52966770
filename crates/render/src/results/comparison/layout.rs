//! The details of a comparison with all hints, in their order.

use ishitori_analysis::compare::Comparison;
use ishitori_analysis::policy::Method;
use ishitori_analysis::stats::Estimate;
use ishitori_analysis::text::estimate;
use ishitori_analysis::variants::{PositionData, Variant, with_game};
use ishitori_core::Game;

use super::view::View;
use super::{line, lists, map, sentences};
use crate::document::{Body, Group, Table};
use crate::results::words;

/// Everything below the summary that `opening` lays out.
pub fn details(body: &mut Body, comparison: &Comparison, view: View) {
    if !body.is_web_page() {
        return details_without_map(body, comparison, view);
    }
    // The map's cells use terms from the theory, so show it even if the bot makes no mistake.
    theory(body, comparison);
    map::lay_out(body, comparison);
    lists_and_rates(body, comparison, view);
}

pub fn details_without_map(body: &mut Body, comparison: &Comparison, view: View) {
    if comparison.summary.mistake_count > 0 && !body.is_brief() {
        theory(body, comparison);
    }
    lists_and_rates(body, comparison, view);
}

/// The game's solution, worked out at the first mistake or else at the start.
fn theory(body: &mut Body, comparison: &Comparison) {
    let rules = &comparison.summary.rules;
    let mistake = comparison.mistakes.iter().next().map(|mistake| mistake.position);
    let start = || with_game!(rules, |game| PositionData::of(&game.start()));
    if body.is_new(&with_game!(rules, |game| game.theory())) {
        body.heading("How to win");
        words::theory(body, rules, &mistake.unwrap_or_else(start));
    }
}

fn lists_and_rates(body: &mut Body, comparison: &Comparison, view: View) {
    body.group(Group::Section { id: None }, |body| {
        lists::mistakes(body, comparison, view);
        lists::faults(body, comparison, view);
        win_rates(body, comparison);
        line::lay_out(body, comparison);
    });
}

fn win_rates(body: &mut Body, comparison: &Comparison) {
    let summary = &comparison.summary;
    if summary.against.is_empty() {
        return;
    }
    let known = summary.against.iter().map(|it| rate_row(&it.bot, it.method, it.by_seat()));
    let worst = summary
        .worst_case
        .map(|worst| rate_row("an opponent who knows its mistakes", Method::Exact, worst));
    let table =
        Table::default().text(["win rate against"]).figures(["moving first", "moving second"]);
    let table = table.rows(known).rows(worst);
    if body.is_brief() {
        return body.table(table);
    }
    body.heading("Win rates");
    body.table(table);
    body.paragraph_once([sentences::losing_seat(&summary.rules)]);
    if let Some(refutation) = &comparison.refutation {
        body.paragraph(sentences::shortest_line(refutation, comparison.samples.is_some()));
    } else if !summary.is_flawless() && !summary.wants_last_move {
        body.paragraph(
            "No opponent can lead it from the start to any position where it goes wrong.",
        );
    }
}

fn rate_row(opponent: &str, method: Method, [first, second]: [Estimate; 2]) -> Vec<String> {
    let remark = if method == Method::Played { " (played)" } else { "" };
    vec![format!("{opponent}{remark}"), estimate(first), estimate(second)]
}
