//! The sentences of a tournament's report.

use std::collections::BTreeSet;

use ishitori_analysis::plan::{Absence, Openings, Seating};
use ishitori_analysis::policy::Method;
use ishitori_analysis::report::faults::BotFaults;
use ishitori_analysis::report::{EARLY_ROUNDS, EventReport, Report, Standing};
use ishitori_analysis::stats::Interval;
use ishitori_analysis::text::moves::Named;
use ishitori_analysis::text::{count, list, list_some, percent, plural, seconds};

use super::standings::has_elo_groups;
use crate::results::faults::{self, Unit};

/// A pairing counts as repetitive only if it has at most this many distinct games.
const FEW_GAMES: u64 = 20;
/// How many bots a sentence names before it counts the others.
pub const MOST_NAMED: usize = 5;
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
        let has_games = event.standings.iter().any(|standing| standing.win_rate.is_some());
        return if has_games { "Only house bots have results." } else { "No game counts." }.into();
    };
    let names = list_some(event.leaders.iter(), MOST_NAMED, "and");
    let runner = event.gauntlet.as_ref().and_then(|bot| event.standing(bot));
    if let Some(runner) = runner.filter(|runner| runner.rank.is_some()) {
        gauntlet(event, runner)
    } else if leaders.len() == 1 {
        let title = if event.complete { "Winner" } else { "Leader" };
        format!("{title}: {names}, with {rate}{}.", runner_up(event, leaders[0]))
    } else if event.method == Method::Exact {
        format!("Leaders: {names}, level with {rate}{}.", runner_up(event, leaders[0]))
    } else {
        format!("Leaders: {names}; the best has {rate}. The results cannot tell them apart.")
    }
}

/// The rate of the next bot that met the same opponents, as the end of a sentence: "; pattern has
/// 43.1%". It is empty if no such bot is behind.
fn runner_up(event: &EventReport, best: &Standing) -> String {
    let is_runner = |standing: &Standing| event.pairings.event.is_runner(standing.index);
    let is_next = |other: &&Standing| other.rank > best.rank && is_runner(other) == is_runner(best);
    let next = event.standings.iter().find(is_next);
    next.and_then(|next| Some(format!("; {} has {}", next.bot, percent(next.win_rate?))))
        .unwrap_or_default()
}

/// How often a bot forfeited in an event.
pub fn forfeits(event: &EventReport, found: &BotFaults) -> String {
    let unit = if event.method == Method::Played { Unit::Games } else { Unit::Positions };
    let in_the_table = event.standing(&found.bot).and_then(|standing| standing.forfeits);
    faults::totals(found, unit, in_the_table)
}

/// Which opponents a gauntlet's only runner beats, is level with, and loses to.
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

/// How to read the figures by seat and the Elo gaps.
pub fn explanations(event: &EventReport) -> Vec<String> {
    let mut notes = vec![format!(
        "With best play, whoever moves {} wins the start. Every opening is played from both \
         seats, so perfect against perfect is 50%.",
        event.best_play.name()
    )];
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
    notes
}

/// Why the figures may mislead.
pub fn warnings(event: &EventReport) -> Vec<String> {
    let mut notes = Vec::new();
    if !event.complete {
        notes.push(
            "In partial results, seats and opponents may have had unequal shares of the games, \
             which skews the totals and their intervals."
                .into(),
        );
    }
    if event.method == Method::Sampled {
        notes.push(
            "A rate with * or with an interval is sampled: it rests on a few answers at each \
             position, and is no proof. Its interval leaves out moves that no sample showed."
                .into(),
        );
    }
    notes.extend(repetition(event));
    notes.extend(absences("Disqualified", &event.disqualified));
    notes
}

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

pub fn footer(report: &Report, is_brief: bool) -> String {
    let took = report.timing.seconds.map(|time| format!(" It took {}.", seconds(time)));
    let reused = (report.reused_games > 0)
        .then(|| format!(" Reused: {}.", plural(report.reused_games, "game")));
    let more = if is_brief { " --verbose adds seats, Elo and cross tables." } else { "" };
    format!("Seed {}.{}{}{more}", report.seed, reused.unwrap_or_default(), took.unwrap_or_default())
}
