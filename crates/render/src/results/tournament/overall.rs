//! The overall table of a contest, and who has won it.

use std::collections::BTreeMap;

use ishitori_analysis::report::{Missed, Overall, OverallStanding, Report};
use ishitori_analysis::stats::Interval;
use ishitori_analysis::text::{list, list_some, plural, points, seconds};

use super::bot_view;
use super::sentences::MOST_NAMED;
use crate::document::{Block, Body, Level, Standings, StandingsRow, Table, or_dash};

/// With more events than this, the points of each are left to the sheet and to JSON.
const MOST_EVENTS_ACROSS: usize = 12;

pub fn lay_out(body: &mut Body, report: &Report, overall: &Overall) {
    body.add(Block::Heading(Level::Major, "Overall".into()));
    body.outcome(outcome(report, overall));
    body.add(Block::Standings(standings(report, overall)));
    for note in notes(report, overall) {
        body.aside(note);
    }
    if let Some(table) = by_event(overall).filter(|_| !body.is_terminal()) {
        body.table(table);
    }
}

/// Points, with as many decimals as it takes to resolve a thousandth of the maximum.
fn figure(overall: &Overall, points: f64) -> String {
    let decimals = (3.0 - overall.max_points.log10().floor()).max(0.0) as usize;
    format!("{points:.decimals$}")
}

fn names(standings: &[&OverallStanding]) -> String {
    list_some(standings.iter().map(|standing| &standing.bot), MOST_NAMED, "and")
}

fn outcome(report: &Report, overall: &Overall) -> String {
    let leaders = Vec::from_iter(overall.standings.iter().filter(|standing| standing.rank == 1));
    let Some(best) = leaders.first() else { return "Every bot is a house bot.".into() };
    let total =
        format!("{} of {} points", figure(overall, best.points), points(overall.max_points));
    let is_partial = report.missing_games() > 0;
    let prefix = if is_partial { "PARTIAL. " } else { "" };
    if leaders.len() > 1 {
        return format!(
            "{prefix}Leaders: {}. The results cannot tell them apart: {} has {total}.",
            names(&leaders),
            best.bot
        );
    }
    let title = if is_partial { "Leader" } else { "Winner" };
    let margin = match overall.standings.get(1) {
        Some(next) if next.rank_by_points == 1 => ", and the quickest moves".into(),
        Some(next) => {
            format!(", {} ahead of {}", figure(overall, best.points - next.points), next.bot)
        }
        None => String::new(),
    };
    format!("{prefix}{title}: {}, with {total}{margin}.", best.bot)
}

fn standings(report: &Report, overall: &Overall) -> Standings {
    let row = |standing: &OverallStanding| {
        let Interval { low, high } =
            standing.points_interval.unwrap_or(Interval::point(standing.points));
        StandingsRow {
            rank: standing.rank.to_string(),
            bot: standing.bot.clone(),
            target: bot_view::first_id(report, &standing.bot),
            measure: figure(overall, standing.points),
            interval: format!("{}–{}", figure(overall, low), figure(overall, high)),
            detail: or_dash(standing.seconds_per_move, seconds),
            note: missed_events(standing),
            bar: standing.points / overall.max_points,
            whisker: Interval { low, high }.map(|end| end / overall.max_points),
            ..StandingsRow::default()
        }
    };
    let all = || overall.standings.iter();
    Standings {
        measure: "points",
        has_counts: false,
        has_intervals: all().any(|standing| standing.points_interval.is_some()),
        detail: all().any(|standing| standing.seconds_per_move.is_some()).then_some("time/move"),
        rows: all().map(row).collect(),
    }
}

/// Where a bot earned nothing, and why: "declined: parity; disqualified: 3 events".
pub fn missed_events(standing: &OverallStanding) -> String {
    let mut by_cause = BTreeMap::<Missed, Vec<&str>>::new();
    for earned in &standing.events {
        if let Some(cause) = earned.missed {
            by_cause.entry(cause).or_default().push(&earned.event);
        }
    }
    let clause = |(cause, events): (Missed, Vec<&str>)| match events[..] {
        _ if events.len() == standing.events.len() => cause.to_string(),
        [only] => format!("{cause}: {only}"),
        _ => format!("{cause}: {}", plural(events.len() as u64, "event")),
    };
    Vec::from_iter(by_cause.into_iter().map(clause)).join("; ")
}

/// What the tie-break did, and which events do not count.
fn notes(report: &Report, overall: &Overall) -> Vec<String> {
    let mut notes = Vec::new();
    let ties = overall.standings.chunk_by(|a, b| a.rank_by_points == b.rank_by_points);
    for tie in ties.filter(|tie| overall.tiebreak.is_some() && tie.len() > 1 && tie[0].points > 0.0)
    {
        let names = names(&Vec::from_iter(tie));
        notes.push(if tie.iter().any(|standing| standing.rank != standing.rank_by_points) {
            format!("Time decided among {names}, whose points cannot be told apart.")
        } else if tie[0].seconds_per_move.is_some() {
            format!("The times of {names} are too close to break their tie.")
        } else {
            format!("No game was timed that could break the tie of {names}.")
        });
    }
    if let Some(any) = overall.standings.first() {
        let events = report.events.iter().map(|event| &event.name);
        let unscored = events.filter(|name| any.events.iter().all(|it| it.event != **name));
        let unscored = list(unscored, "or");
        notes
            .extend((!unscored.is_empty()).then(|| format!("There are no points for {unscored}.")));
    }
    notes
}

fn by_event(overall: &Overall) -> Option<Table> {
    let events = &overall.standings.first()?.events;
    let row = |standing: &OverallStanding| {
        let cells = standing.events.iter().map(|earned| match earned.missed {
            Some(cause) => cause.to_string(),
            None => figure(overall, earned.points),
        });
        [standing.bot.clone()].into_iter().chain(cells).collect()
    };
    let table = Table { is_by_bot: true, ..Table::captioned("Points in each event:") }
        .text(["bot"])
        .figures(events.iter().map(|earned| &earned.event))
        .rows(overall.standings.iter().map(row));
    (2..=MOST_EVENTS_ACROSS).contains(&events.len()).then_some(table)
}
