//! The report for a spreadsheet: a row for each bot in each event.

use ishitori_analysis::report::{EventReport, Report, Standing};

use crate::document::{Sheet, SheetCell};

#[rustfmt::skip]
const TITLES: &[&str] = &[
    "event", "rank", "bot", "games", "wins", "win_rate", "win_rate_low", "win_rate_high",
    "win_rate_first", "win_rate_second", "blunders", "blunder_rate", "forfeits",
    "elo", "elo_low", "elo_high", "elo_bound", "elo_group", "seconds_per_move",
    "method", "complete", "seed", "status", "reason",
];

pub fn sheet(report: &Report) -> Sheet {
    let mut rows = Vec::new();
    for event in &report.events {
        rows.extend(
            event.standings.iter().map(|standing| row(report, event, standing, "ranked", "")),
        );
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

fn row(
    report: &Report,
    event: &EventReport,
    standing: &Standing,
    status: &str,
    reason: &str,
) -> Vec<SheetCell> {
    vec![
        SheetCell::text(&event.name),
        SheetCell::from((standing.rank > 0).then_some(standing.rank as u64)),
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
        SheetCell::from(standing.seconds_per_move),
        SheetCell::text(event.method),
        SheetCell::Truth(event.complete),
        SheetCell::text(report.seed),
        SheetCell::text(status),
        SheetCell::text(reason),
    ]
}
