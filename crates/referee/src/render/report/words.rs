//! The sentences and cells that every format for people shares.

use std::collections::BTreeSet;

use ishitori_engine::analysis::Method;
use ishitori_engine::plan::{Absence, Openings};
use ishitori_engine::stats::{
    BotFaults, EARLY_ROUNDS, EventReport, FirstFault, Pairing, Report, Standing,
};
use ishitori_engine::text::moves::Named;
use ishitori_engine::text::{count, list, list_some, percent, percentage, plural, seconds};
use ishitori_engine::tournament::Incident;

use crate::render::grid::Grid;

/// Two bots repeat themselves with at most this many different games.
const FEW_GAMES: u64 = 20;
const MOST_NAMED: usize = 5;

/// What was played.
pub fn setting(event: &EventReport) -> String {
    let openings = match &event.openings {
        Openings::Start => "from the start".into(),
        Openings::All => "from every position".into(),
        Openings::Random => "from random openings".into(),
        Openings::List(list) => format!("from {}", plural(list.len() as u64, "chosen opening")),
    };
    let amount = match event.method {
        Method::Played => plural(event.games.unwrap_or(0), "game"),
        Method::Exact => "exact rates".into(),
        Method::Sampled => "computed rates".into(),
    };
    format!("{}; {amount} {openings}.", event.rules)
}

/// Who won.
pub fn outcome(event: &EventReport) -> String {
    let partial = event
        .missing_games
        .filter(|&missing| missing > 0)
        .map(|missing| format!("PARTIAL, with {} not played. ", plural(missing, "game")));
    let leaders: Vec<&Standing> = match &event.gauntlet {
        Some(bot) => event.standings.iter().filter(|standing| standing.bot == *bot).collect(),
        None => event.standings.iter().filter(|standing| standing.rank == 1).collect(),
    };
    let names = list_some(leaders.iter().map(|standing| &standing.bot), MOST_NAMED, "and");
    let verdict = match leaders.first().and_then(|leader| leader.win_rate).map(percent) {
        None => "No game counts.".into(),
        Some(rate) if event.gauntlet.is_some() => {
            format!("Gauntlet: {names} wins {rate} of its games.")
        }
        Some(rate) => {
            let title = if event.complete { "Winner" } else { "Leader" };
            format!("{title}{}: {names}, with {rate}.", if leaders.len() > 1 { "s" } else { "" })
        }
    };
    partial.unwrap_or_default() + &verdict
}

/// What a reader should know about the figures.
pub fn notes(event: &EventReport) -> Vec<String> {
    let mut notes = vec![format!(
        "With best play, whoever moves {} wins the start. Every opening is played from both \
         seats, so perfect against perfect is 50%.",
        event.best_play.name()
    )];
    if !event.complete {
        notes.push(
            "In partial results, seats and opponents may have had unequal shares of the games, \
             which skews the totals and their intervals."
                .into(),
        );
    }
    if event.method == Method::Sampled {
        notes.push(
            "A rate with ~ is sampled: it rests on a few answers at each position, and is no \
             proof."
                .into(),
        );
    }
    let bounds: BTreeSet<&str> =
        event.standings.iter().filter_map(|s| Some(s.elo_bound?.sign())).collect();
    if !bounds.is_empty() {
        notes.push(format!(
            "An Elo with {} is only a bound, since clean sweeps leave the gap open.",
            list(bounds, "or")
        ));
    }
    if has_groups(event) {
        notes.push(
            "No games connect the groups in brackets, so Elo compares only within one.".into(),
        );
    }
    notes.extend(repetition(event));
    notes.extend(absences("Disqualified", &event.disqualified));
    notes.extend(absences("Skipped", &event.skipped));
    notes
}

fn repetition(event: &EventReport) -> Option<String> {
    let sum = |both: &[Pairing], part: fn(&Pairing) -> Option<u64>| {
        both.iter().filter_map(part).sum::<u64>()
    };
    let each = event.pairings.chunks_exact(2).map(|both| {
        (sum(both, |p| p.distinct_games), sum(both, |p| Some(p.games?.min(EARLY_ROUNDS))), &both[0])
    });
    let few: Vec<_> = each
        .filter(|&(distinct, games, _)| (1..=FEW_GAMES.min(games / 4)).contains(&distinct))
        .collect();
    let (distinct, games, Pairing { first, second, .. }) =
        few.iter().min_by_key(|(distinct, ..)| *distinct)?;
    let others = match few.len() as u64 - 1 {
        0 => String::new(),
        more => format!(", as in {}", plural(more, "other pairing")),
    };
    let wider = match event.openings {
        Openings::Start | Openings::List(_) => "--openings all or --openings random",
        Openings::All | Openings::Random => "a larger game",
    };
    Some(format!(
        "{first} and {second} repeat the same few games ({distinct} distinct in the first {}){others}. \
         For wider openings, try {wider}.",
        count(*games)
    ))
}

/// A sentence for each reason.
fn absences(title: &str, absences: &[Absence]) -> Vec<String> {
    let reasons: BTreeSet<&String> = absences.iter().map(|absence| &absence.reason).collect();
    let sentence = |reason: &String| {
        let bots =
            absences.iter().filter(|absence| absence.reason == *reason).map(|absence| &absence.bot);
        format!("{title} {}: {reason}.", list(bots, "and"))
    };
    reasons.into_iter().map(sentence).collect()
}

pub fn footer(report: &Report) -> String {
    let took = report.timing.seconds.map(|time| format!(" It took {}.", seconds(time)));
    format!("Seed {}.{}", report.seed, took.unwrap_or_default())
}

fn has_groups(event: &EventReport) -> bool {
    event.standings.iter().any(|standing| standing.elo_group > Some(1))
}

/// A cell that has a dash when there is no value.
pub fn cell<T>(value: Option<T>, show: impl Fn(T) -> String) -> String {
    value.map_or("-".into(), show)
}

pub fn interval(standing: &Standing) -> String {
    cell(standing.win_rate_interval, |[low, high]| {
        format!("{}–{}", percentage(low), percentage(high))
    })
}

/// `+120 ±15`, or `≥+800`.
pub fn elo(event: &EventReport, standing: &Standing) -> String {
    cell(standing.elo, |elo| {
        let mut text = format!(
            "{}{:+}",
            standing.elo_bound.map_or("", |bound| bound.sign()),
            elo.round() as i64
        );
        text.extend(standing.elo_interval.map(|[_, high]| format!(" ±{:.0}", high - elo)));
        text.extend(
            standing.elo_group.filter(|_| has_groups(event)).map(|group| format!(" [{group}]")),
        );
        text
    })
}

pub const CONDUCT_CAPTION: &str =
    "Win rate by seat, and blunders as a share of the moves from won positions:";

/// How each bot played, for an event whose games were played.
pub fn conduct(event: &EventReport) -> Grid {
    let row = |s: &Standing| {
        vec![
            s.bot.clone(),
            cell(s.win_rate_first, percent),
            cell(s.win_rate_second, percent),
            cell(s.blunders, count),
            cell(s.blunder_rate, percent),
            cell(s.forfeits, count),
            cell(s.seconds_per_move, seconds),
        ]
    };
    let titles = ["first", "second", "blunders", "share", "forfeits", "time/move"];
    Grid::default().text(["bot"]).figures(titles).rows(event.standings.iter().map(row))
}

/// How often a bot forfeited, and where first.
pub fn forfeits(faults: &BotFaults) -> String {
    let kinds = faults.counts.iter().filter(|(_, n)| **n > 0);
    let kinds = list(kinds.map(|(kind, &n)| format!("{} {kind}", count(n))), "and");
    let total = plural(faults.counts.values().sum(), "game");
    let mut sentence = format!("{} forfeited {total} ({kinds}).", faults.bot);
    if let Some(FirstFault { incident, .. }) = &faults.first {
        let Incident { position, seed, fault, .. } = incident;
        sentence += &format!(" First at {position}, with seed {seed}, {}:", fault.detail);
    }
    sentence
}

/// Lines to stand under [`forfeits`].
pub fn evidence(faults: &BotFaults) -> Option<String> {
    let FirstFault { incident, reproduce, .. } = faults.first.as_ref()?;
    Some(format!("{}reproduce: {reproduce}", incident.fault.evidence("")))
}
