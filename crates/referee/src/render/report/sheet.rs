//! The report for a spreadsheet: a row for each bot in each event.

use ishitori_engine::stats::{EventReport, Report, Standing};

use crate::render::sheet::{Field, Sheet};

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
) -> Vec<Field> {
    let end = |interval: Option<[f64; 2]>, end: usize| Field::from(interval.map(|ends| ends[end]));
    vec![
        Field::text(&event.name),
        Field::from((s.rank > 0).then_some(s.rank as u64)),
        Field::text(&s.bot),
        Field::from(s.games),
        Field::from(s.wins),
        Field::from(s.win_rate),
        end(s.win_rate_interval, 0),
        end(s.win_rate_interval, 1),
        Field::from(s.win_rate_first),
        Field::from(s.win_rate_second),
        Field::from(s.blunders),
        Field::from(s.blunder_rate),
        Field::from(s.forfeits),
        Field::from(s.elo),
        end(s.elo_interval, 0),
        end(s.elo_interval, 1),
        Field::from(s.elo_bound.map(Field::text)),
        Field::from(s.elo_group.map(|group| group as u64)),
        Field::from(s.seconds_per_move),
        Field::text(event.method),
        Field::Truth(event.complete),
        Field::text(report.seed),
        Field::text(status),
        Field::text(reason),
    ]
}
