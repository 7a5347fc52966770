//! The report for a spreadsheet: a row for each bot in each event.

use ishitori_engine::stats::{EventReport, Report, Standing};

use crate::render::spreadsheet_text;
use crate::terminal::output::field;

#[rustfmt::skip]
pub const TITLES: &[&str] = &[
    "event", "rank", "bot", "games", "wins", "win_rate", "win_rate_low", "win_rate_high",
    "win_rate_first", "win_rate_second", "blunders", "blunder_rate", "forfeits",
    "elo", "elo_low", "elo_high", "elo_bound", "elo_group", "seconds_per_move",
    "method", "complete", "seed", "status", "reason",
];

pub fn rows(report: &Report) -> Vec<Vec<String>> {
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
    rows
}

fn row(
    report: &Report,
    event: &EventReport,
    s: &Standing,
    status: &str,
    reason: &str,
) -> Vec<String> {
    let end = |interval: Option<[f64; 2]>, end: usize| field(interval.map(|ends| ends[end]));
    vec![
        spreadsheet_text(&event.name),
        field((s.rank > 0).then_some(s.rank)),
        spreadsheet_text(&s.bot),
        field(s.games),
        field(s.wins),
        field(s.win_rate),
        end(s.win_rate_interval, 0),
        end(s.win_rate_interval, 1),
        field(s.win_rate_first),
        field(s.win_rate_second),
        field(s.blunders),
        field(s.blunder_rate),
        field(s.forfeits),
        field(s.elo),
        end(s.elo_interval, 0),
        end(s.elo_interval, 1),
        field(s.elo_bound),
        field(s.elo_group),
        field(s.seconds_per_move),
        event.method.to_string(),
        event.complete.to_string(),
        report.seed.to_string(),
        status.into(),
        spreadsheet_text(reason),
    ]
}
