//! The sentences of a tournament's report.

use std::collections::BTreeSet;

use ishitori_analysis::plan::{Absence, Openings, Seating};
use ishitori_analysis::policy::Method;
use ishitori_analysis::report::faults::BotFaults;
use ishitori_analysis::report::{EARLY_ROUNDS, EventReport, Report, Standing};
use ishitori_analysis::stats::Interval;
use ishitori_analysis::text::moves::Named;
use ishitori_analysis::text::{count, list, list_some, percent, percentage, plural, seconds};

use super::standings::has_elo_groups;
use crate::results::faults::{self, Unit};

/// Two bots repeat themselves with at most this many different games.
const FEW_GAMES: u64 = 20;
/// How many bots a sentence names before it counts the others.
const MOST_NAMED: usize = 5;
/// Computed rates that are equal may differ by this much.
const ROUNDING: f64 = 1e-12;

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
        Method::Sampled | Method::Spot => "computed rates".into(),
    };
    format!("{}; {amount} {openings}.", event.rules)
}

/// Who won and by how much, and whether games are missing.
pub fn outcome(event: &EventReport) -> String {
    match event.missing_games {
        Some(missing @ 1..) => {
            format!("PARTIAL, with {} not played. {}", plural(missing, "game"), winners(event))
        }
        _ => winners(event),
    }
}

fn winners(event: &EventReport) -> String {
    let leaders: Vec<&Standing> =
        event.leaders.iter().filter_map(|bot| event.standing(bot)).collect();
    let Some(rate) = leaders.first().and_then(|leader| leader.win_rate).map(percent) else {
        return "No game counts.".into();
    };
    let names = list_some(event.leaders.iter(), MOST_NAMED, "and");
    if let Some(runner) = event.gauntlet.as_ref().and_then(|bot| event.standing(bot)) {
        gauntlet(event, runner)
    } else if leaders.len() == 1 {
        let title = if event.complete { "Winner" } else { "Leader" };
        format!("{title}: {names}, with {rate}{}.", margin(event, leaders[0]))
    } else if event.method == Method::Exact {
        format!("Leaders: {names}, level with {rate}{}.", margin(event, leaders[0]))
    } else {
        let [best, second] = [leaders[0], leaders[1]];
        let figures = if best.rank == second.rank {
            format!("{} and {} both have {rate}", best.bot, second.bot)
        } else {
            format!("{} has {rate}{}", best.bot, margin(event, best))
        };
        format!("Leaders: {names}. The results cannot tell them apart: {figures}.")
    }
}

/// How far the best bot is ahead of the next one that met the same opponents, as the end of a
/// sentence: ", 6.9 points ahead of pattern". It is empty if no such bot is behind.
fn margin(event: &EventReport, best: &Standing) -> String {
    let is_runner = |standing: &Standing| event.pairings.event.is_runner(standing.index);
    let is_next = |other: &&Standing| other.rank > best.rank && is_runner(other) == is_runner(best);
    let Some(next) = event.standings.iter().find(is_next) else { return String::new() };
    let Some((ahead, behind)) = best.win_rate.zip(next.win_rate) else { return String::new() };
    // The gap is that between the rates as they are printed, unless those look the same.
    let rounded = |rate: f64| format!("{:.1}", rate * 100.0).parse::<f64>().unwrap_or(0.0) / 100.0;
    let printed_gap = rounded(ahead) - rounded(behind);
    let gap = if printed_gap > 0.0 { printed_gap } else { ahead - behind };
    format!(", {} points ahead of {}", percentage(gap), next.bot)
}

/// How often a bot forfeited in an event.
pub fn forfeits(event: &EventReport, found: &BotFaults) -> String {
    let unit = if event.method == Method::Played { Unit::Games } else { Unit::Positions };
    let in_the_table = event.standing(&found.bot).and_then(|standing| standing.forfeits);
    faults::totals(found, unit, in_the_table)
}

/// Whom a lone runner beats, and who beats it.
fn gauntlet(event: &EventReport, runner: &Standing) -> String {
    let mut weaker = Vec::new();
    let mut level = Vec::new();
    let mut stronger = Vec::new();
    for other in event.standings.iter().filter(|other| other.index != runner.index) {
        match other.win_rate_interval.or(other.win_rate.map(Interval::point)) {
            Some(rate) if rate.high < 0.5 - ROUNDING => weaker.push(&other.bot),
            Some(rate) if rate.low > 0.5 + ROUNDING => stronger.push(&other.bot),
            _ => level.push(&other.bot),
        }
    }
    let clause = |verb: &str, names: Vec<&String>| {
        (!names.is_empty())
            .then(|| format!("{verb} {}", list_some(names.iter(), MOST_NAMED, "and")))
    };
    let is_level =
        if event.method == Method::Exact { "is level with" } else { "cannot be told from" };
    let clauses = [clause("beats", weaker), clause(is_level, level), clause("loses to", stronger)];
    let clauses: Vec<String> = clauses.into_iter().flatten().collect();
    format!("Gauntlet: {} {}.", runner.bot, clauses.join("; it "))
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
            "A rate with * is sampled: it rests on a few answers at each position, and is no \
             proof. Its interval leaves out moves that no sample showed."
                .into(),
        );
    }
    let is_open = |standing: &Standing| {
        standing.elo_gap_interval.is_some_and(|gap| gap.low.is_none() || gap.high.is_none())
    };
    if event.gauntlet.is_none() && event.standings.iter().any(is_open) {
        notes.push(
            "An Elo gap with ≤ is a bound at 95%, and one with ≈ a guess: clean sweeps leave them \
             open."
                .into(),
        );
    }
    if has_elo_groups(event) {
        notes.push(
            "No games connect the groups in brackets, so Elo compares only within one.".into(),
        );
    }
    notes.extend(repetition(event));
    notes.extend(absences("Disqualified", &event.disqualified));
    notes
}

/// Which bots were skipped, and why.
pub fn skipped(event: &EventReport) -> Vec<String> {
    absences("Skipped", &event.skipped)
}

/// How varied the early games of two bots were.
struct Variety {
    pair: Seating,
    games: u64,
    distinct: u64,
}

impl Variety {
    fn of(event: &EventReport, pair: Seating) -> Variety {
        let cells = [pair, pair.swapped()].map(|seating| event.pairings.cells[seating]);
        Variety {
            pair,
            games: cells.iter().map(|cell| (cell.games as u64).min(EARLY_ROUNDS)).sum(),
            distinct: cells.iter().map(|cell| u64::from(cell.distinct)).sum(),
        }
    }

    fn is_low(&self) -> bool {
        (1..=FEW_GAMES.min(self.games / 4)).contains(&self.distinct)
    }
}

/// A warning if some bots play the same few games again and again.
fn repetition(event: &EventReport) -> Option<String> {
    if event.method != Method::Played {
        return None;
    }
    let varieties = event.pairings.pairs().map(|pair| Variety::of(event, pair));
    let few: Vec<Variety> = varieties.filter(Variety::is_low).collect();
    let Variety { pair, games, distinct } = few.iter().min_by_key(|variety| variety.distinct)?;
    let [first, second] = event.pairings.event.names(*pair);
    let others = match few.len() as u64 - 1 {
        0 => String::new(),
        more => format!(", as in {}", plural(more, "other pairing")),
    };
    let wider = match event.openings {
        Openings::Start | Openings::List(_) => "--openings all or --openings random",
        Openings::All | Openings::Random => "a larger game",
    };
    Some(format!(
        "{first} and {second} repeat the same few games ({distinct} distinct in the first \
         {}){others}. For wider openings, try {wider}.",
        count(*games)
    ))
}

/// A sentence for each reason that bots were absent for.
fn absences(title: &str, absences: &[Absence]) -> Vec<String> {
    let reasons: BTreeSet<&String> = absences.iter().map(|absence| &absence.reason).collect();
    let sentence = |reason: &String| {
        let bots: Vec<_> = absences
            .iter()
            .filter(|absence| absence.reason == *reason)
            .map(|absence| &absence.bot)
            .collect();
        let reason = match reason.strip_prefix("it ") {
            Some(rest) if bots.len() > 1 => format!("each {rest}"),
            _ => reason.clone(),
        };
        format!("{title} {}: {reason}.", list(bots, "and"))
    };
    reasons.into_iter().map(sentence).collect()
}

pub fn footer(report: &Report) -> String {
    let took = report.timing.seconds.map(|time| format!(" It took {}.", seconds(time)));
    let reused = (report.reused_games > 0)
        .then(|| format!(" Reused: {}.", plural(report.reused_games, "game")));
    format!("Seed {}.{}{}", report.seed, reused.unwrap_or_default(), took.unwrap_or_default())
}
