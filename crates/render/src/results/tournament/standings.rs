//! The tables that have a row for each bot.

use ishitori_analysis::policy::Method;
use ishitori_analysis::report::{EventReport, Standing};
use ishitori_analysis::stats::Interval;
use ishitori_analysis::text::{count, percent, percentage, seconds};

use crate::document::{Standings, StandingsRow, Table, or_dash};

/// `target` gives the id that a bot's name links to.
pub fn with_bars(event: &EventReport, target: impl Fn(&str) -> String) -> Standings {
    let shows_groups = has_elo_groups(event);
    let row = |standing: &Standing| {
        let bar = standing.win_rate.unwrap_or(0.0);
        StandingsRow {
            rank: or_dash(standing.rank, |rank| rank.to_string()),
            bot: standing.bot.clone(),
            target: target(&standing.bot),
            games: or_dash(standing.games, count),
            wins: or_dash(standing.wins, count),
            measure: or_dash(standing.win_rate, percent),
            interval: win_rate_interval(standing),
            detail: elo_gap(standing, shows_groups),
            note: if standing.rank.is_none() { "house".into() } else { String::new() },
            bar,
            whisker: standing.win_rate_interval.unwrap_or(Interval::point(bar)),
        }
    };
    Standings {
        has_counts: event.method == Method::Played,
        has_intervals: event.method != Method::Exact,
        measure: "win rate",
        detail: Some("Elo gap"),
        rows: event.standings.iter().map(row).collect(),
    }
}

/// Whether the bots fall into groups that no games connect.
pub fn has_elo_groups(event: &EventReport) -> bool {
    event.standings.iter().any(|standing| standing.elo_group > Some(1))
}

pub fn win_rate_interval(standing: &Standing) -> String {
    or_dash(standing.win_rate_interval, range)
}

/// An interval of rates in percent, without the `%` sign.
pub fn range(Interval { low, high }: Interval) -> String {
    format!("{}–{}", percentage(low), percentage(high))
}

/// The gap to the best: `0`, `-120 ±15` or `≤-800`.
fn elo_gap(standing: &Standing, shows_group: bool) -> String {
    let Some(gap) = standing.elo_gap else { return "-".into() };
    let whole = |gap: f64| gap.round() as i64;
    let text = match standing.elo_gap_interval.unwrap_or_default() {
        _ if gap == 0.0 => "0".into(),
        Interval { low: Some(low), high: Some(high) } if high - low < 1e-6 => {
            whole(gap).to_string()
        }
        Interval { low: Some(low), high: Some(_) } => format!("{} ±{:.0}", whole(gap), gap - low),
        Interval { low: None, high: Some(high) } => format!("≤{}", whole(high)),
        Interval { high: None, .. } => format!("≈{}", whole(gap)),
    };
    match standing.elo_group {
        Some(group) if shows_group => format!("{text} [{group}]"),
        _ => text,
    }
}

/// The bots that run the gauntlet, if the event has one.
pub fn runners(event: &EventReport) -> Vec<&Standing> {
    event
        .standings
        .iter()
        .filter(|standing| event.pairings.event.is_runner(standing.index))
        .collect()
}

/// How each bot did in either seat and, where games were played, how it behaved.
pub fn seat_and_blunder_table(event: &EventReport) -> Table {
    let bots =
        if event.gauntlet.is_some() { runners(event) } else { event.standings.iter().collect() };
    let is_played = event.method == Method::Played;
    let is_timed = is_played && bots.iter().any(|bot| bot.clock.per_move().is_some());
    let row = |standing: &Standing| {
        let mut cells = vec![
            standing.bot.clone(),
            or_dash(standing.win_rate_first, percent),
            or_dash(standing.win_rate_second, percent),
        ];
        if is_played {
            cells.push(or_dash(standing.blunders, count));
            cells.push(or_dash(standing.blunder_rate, percent));
            cells.push(or_dash(standing.forfeits, count));
        }
        if is_timed {
            cells.push(or_dash(standing.clock.per_move(), seconds));
        }
        cells
    };
    let caption = if is_played {
        "Win rate by seat, and blunders as a share of the moves from won positions:"
    } else {
        "Win rate by seat:"
    };
    let mut table = Table::captioned(caption).text(["bot"]).figures(["first", "second"]);
    if is_played {
        table = table.figures(["blunders", "share", "forfeits"]);
    }
    table.is_by_bot = true;
    table.figures(is_timed.then_some("time/move")).rows(bots.into_iter().map(row))
}
