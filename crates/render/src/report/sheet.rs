//! The report for a spreadsheet: a row for each bot in each event.

use ishitori_analysis::report::{EventReport, Report, Standing};

use crate::sheet::{Sheet, SheetCell};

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
    s: &Standing,
    status: &str,
    reason: &str,
) -> Vec<SheetCell> {
    let end =
        |interval: Option<[f64; 2]>, end: usize| SheetCell::from(interval.map(|ends| ends[end]));
    vec![
        SheetCell::text(&event.name),
        SheetCell::from((s.rank > 0).then_some(s.rank as u64)),
        SheetCell::text(&s.bot),
        SheetCell::from(s.games),
        SheetCell::from(s.wins),
        SheetCell::from(s.win_rate),
        end(s.win_rate_interval, 0),
        end(s.win_rate_interval, 1),
        SheetCell::from(s.win_rate_first),
        SheetCell::from(s.win_rate_second),
        SheetCell::from(s.blunders),
        SheetCell::from(s.blunder_rate),
        SheetCell::from(s.forfeits),
        SheetCell::from(s.elo),
        end(s.elo_interval, 0),
        end(s.elo_interval, 1),
        SheetCell::from(s.elo_bound.map(SheetCell::text)),
        SheetCell::from(s.elo_group.map(|group| group as u64)),
        SheetCell::from(s.seconds_per_move),
        SheetCell::text(event.method),
        SheetCell::Truth(event.complete),
        SheetCell::text(report.seed),
        SheetCell::text(status),
        SheetCell::text(reason),
    ]
}
