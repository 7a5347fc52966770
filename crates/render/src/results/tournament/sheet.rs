//! The report for a spreadsheet: the overall table, and a row for each bot in each event.

use ishitori_analysis::report::{EventReport, OverallStanding, Report, Standing};

use super::overall::missed_events;
use crate::document::{Sheet, SheetCell};

#[rustfmt::skip]
const TITLES: &[&str] = &[
    "event", "rank", "bot", "games", "wins", "win_rate", "win_rate_low", "win_rate_high",
    "win_rate_first", "win_rate_second", "blunders", "blunder_rate", "forfeits",
    "elo", "elo_low", "elo_high", "elo_bound", "elo_group", "seconds_per_move",
    "method", "complete", "seed", "status", "reason", "points", "points_low", "points_high",
];

pub fn sheet(report: &Report) -> Sheet {
    let overall = report.overall.iter().flat_map(|overall| &overall.standings);
    let mut rows = Vec::from_iter(overall.map(|standing| overall_row(report, standing)));
    for event in &report.events {
        for standing in &event.standings {
            let status = if standing.rank.is_some() { "ranked" } else { "unranked" };
            rows.push(row(report, event, standing, status, ""));
        }
        for (status, absences) in
            [("disqualified", &event.disqualified), ("skipped", &event.skipped)]
        {
            for absence in absences {
                let blank = Standing { bot: absence.bot.clone(), ..Standing::default() };
                rows.push(row(report, event, &blank, status, &absence.reason));
            }
        }
    }
    Sheet::new(TITLES, rows)
}

fn overall_row(report: &Report, standing: &OverallStanding) -> Vec<SheetCell> {
    let cell = |title: &&str| match *title {
        "event" | "status" => SheetCell::text("overall"),
        "rank" => Some(standing.rank as u64).into(),
        "bot" => SheetCell::text(&standing.bot),
        "seconds_per_move" => standing.seconds_per_move.into(),
        "complete" => SheetCell::Truth(report.missing_games() == 0),
        "seed" => SheetCell::text(report.seed),
        "reason" => SheetCell::text(missed_events(standing)),
        "points" => Some(standing.points).into(),
        "points_low" => standing.points_interval.map(|interval| interval.low).into(),
        "points_high" => standing.points_interval.map(|interval| interval.high).into(),
        _ => SheetCell::Empty,
    };
    TITLES.iter().map(cell).collect()
}

fn row(
    report: &Report,
    event: &EventReport,
    standing: &Standing,
    status: &str,
    reason: &str,
) -> Vec<SheetCell> {
    let mut overall = report.overall.iter().flat_map(|overall| &overall.standings);
    let own = overall.find(|it| it.bot == standing.bot);
    let earned = own.and_then(|own| own.events.iter().find(|it| it.event == event.name));
    vec![
        SheetCell::text(&event.name),
        SheetCell::from(standing.rank.map(|rank| rank as u64)),
        SheetCell::text(&standing.bot),
        SheetCell::from(standing.games),
        SheetCell::from(standing.wins),
        SheetCell::from(standing.win_rate),
        SheetCell::from(standing.win_rate_interval.map(|interval| interval.low)),
        SheetCell::from(standing.win_rate_interval.map(|interval| interval.high)),
        SheetCell::from(standing.win_rate_first),
        SheetCell::from(standing.win_rate_second),
        SheetCell::from(standing.blunders),
        SheetCell::from(standing.blunder_rate),
        SheetCell::from(standing.forfeits),
        SheetCell::from(standing.elo),
        SheetCell::from(standing.elo_interval.map(|interval| interval.low)),
        SheetCell::from(standing.elo_interval.map(|interval| interval.high)),
        SheetCell::from(standing.elo_bound.map(SheetCell::text)),
        SheetCell::from(standing.elo_group.map(|group| group as u64)),
        SheetCell::from(standing.clock.per_move()),
        SheetCell::text(event.method),
        SheetCell::Truth(event.complete),
        SheetCell::text(report.seed),
        SheetCell::text(status),
        SheetCell::text(reason),
        SheetCell::from(earned.map(|earned| earned.points)),
        SheetCell::Empty,
        SheetCell::Empty,
    ]
}
