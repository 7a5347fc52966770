//! The sentences and cells that every format for people shares.

use std::collections::BTreeSet;

use ishitori_analysis::plan::{Absence, Openings};
use ishitori_analysis::policy::Method;
use ishitori_analysis::report::faults::BotFaults;
use ishitori_analysis::report::{EARLY_ROUNDS, EventReport, Report, Standing, SweepReport};
use ishitori_analysis::text::moves::Named;
use ishitori_analysis::text::{count, list, list_some, percent, percentage, plural, seconds};
use serde_json::{Map, Value};

use super::cross;
use crate::faults;
use crate::grid::Grid;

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
        Method::Sampled | Method::Spot => "computed rates".into(),
    };
    format!("{}; {amount} {openings}.", event.rules)
}

/// Who won.
pub fn outcome(event: &EventReport) -> String {
    let partial = event
        .missing_games
        .filter(|&missing| missing > 0)
        .map(|missing| format!("PARTIAL, with {} not played. ", plural(missing, "game")));
    let leaders: Vec<&Standing> =
        event.leaders.iter().filter_map(|bot| event.standing(bot)).collect();
    let names = list_some(event.leaders.iter(), MOST_NAMED, "and");
    let runner = event.gauntlet.as_ref().and_then(|bot| event.standing(bot));
    let verdict = match (
        runner,
        &leaders[..],
        leaders.first().and_then(|leader| leader.win_rate).map(percent),
    ) {
        (.., None) => "No game counts.".into(),
        (Some(runner), ..) => gauntlet(event, runner),
        (_, [_], Some(rate)) => {
            format!("{}: {names}, with {rate}.", if event.complete { "Winner" } else { "Leader" })
        }
        (.., Some(rate)) if event.method == Method::Exact => {
            format!("Leaders: {names}, level with {rate}.")
        }
        _ => format!("Leaders: {names}. The results cannot tell them apart."),
    };
    partial.unwrap_or_default() + &verdict
}

/// Whom a lone runner beats, and who beats it.
fn gauntlet(event: &EventReport, runner: &Standing) -> String {
    let mut groups: [Vec<&str>; 3] = Default::default();
    for other in event.standings.iter().filter(|other| other.index != runner.index) {
        let [low, high] =
            other.win_rate_interval.or(other.win_rate.map(|rate| [rate; 2])).unwrap_or([0.0, 1.0]);
        groups[if high < 0.5 - 1e-12 {
            0
        } else if low > 0.5 + 1e-12 {
            2
        } else {
            1
        }]
        .push(&other.bot);
    }
    let level = if event.method == Method::Exact { "is level with" } else { "cannot be told from" };
    let parts =
        ["beats", level, "loses to"].into_iter().zip(groups).filter(|(_, names)| !names.is_empty());
    let parts: Vec<String> = parts
        .map(|(verb, names)| format!("{verb} {}", list_some(names.iter(), MOST_NAMED, "and")))
        .collect();
    format!("Gauntlet: {} {}.", runner.bot, parts.join("; it "))
}

/// What a reader should know about the figures. Without `evidence`, no bot is quoted.
pub fn notes(event: &EventReport, evidence: bool) -> Vec<String> {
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
             proof. Its interval leaves out moves that no sample showed."
                .into(),
        );
    }
    let is_open =
        |standing: &Standing| standing.elo_gap_interval.is_some_and(|ends| ends.contains(&None));
    if event.gauntlet.is_none() && event.standings.iter().any(is_open) {
        notes.push(
            "An Elo gap with ≤ is a bound at 95%, and one with ≈ a guess: clean sweeps leave them \
             open."
                .into(),
        );
    }
    if has_groups(event) {
        notes.push(
            "No games connect the groups in brackets, so Elo compares only within one.".into(),
        );
    }
    notes.extend(repetition(event));
    notes.extend(absences("Disqualified", &event.disqualified));
    let unexplained =
        |absence: &Absence| Absence { reason: "it did not play".into(), ..absence.clone() };
    notes.extend(absences(
        "Skipped",
        &if evidence {
            event.skipped.clone()
        } else {
            event.skipped.iter().map(unexplained).collect()
        },
    ));
    notes
}

fn repetition(event: &EventReport) -> Option<String> {
    let table = &event.pairings;
    let each = table.pairs().filter(|_| event.method == Method::Played).map(|pair| {
        let both = [pair, pair.swapped()].map(|seating| table.cells[seating]);
        let games: u64 = both.iter().map(|cell| (cell.games as u64).min(EARLY_ROUNDS)).sum();
        (u64::from(both[0].distinct + both[1].distinct), games, pair)
    });
    let few: Vec<_> = each
        .filter(|&(distinct, games, _)| (1..=FEW_GAMES.min(games / 4)).contains(&distinct))
        .collect();
    let (distinct, games, pair) = few.iter().min_by_key(|(distinct, ..)| *distinct)?;
    let [first, second] = table.event.names(*pair);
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

/// A sentence for each reason.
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

/// The gap to the best: `0`, `-120 ±15` or `≤-800`.
pub fn elo_gap(event: &EventReport, standing: &Standing) -> String {
    let whole = |gap: f64| gap.round() as i64;
    let mut text = match (standing.elo_gap, standing.elo_gap_interval.unwrap_or_default()) {
        (None, _) => return "-".into(),
        (Some(0.0), _) => "0".into(),
        (Some(gap), [Some(low), Some(high)]) if high - low < 1e-6 => whole(gap).to_string(),
        (Some(gap), [Some(low), Some(_)]) => format!("{} ±{:.0}", whole(gap), gap - low),
        (_, [None, Some(high)]) => format!("≤{}", whole(high)),
        (Some(gap), _) => format!("≈{}", whole(gap)),
    };
    text.extend(
        standing.elo_group.filter(|_| has_groups(event)).map(|group| format!(" [{group}]")),
    );
    text
}

const CONDUCT_CAPTION: &str =
    "Win rate by seat, and blunders as a share of the moves from won positions:";

/// How each bot did in either seat, with its caption.
pub fn conduct(event: &EventReport) -> (&'static str, Grid) {
    let (runners, _) = cross::sides(event);
    let bots = if event.gauntlet.is_some() { runners } else { event.standings.iter().collect() };
    if event.method != Method::Played {
        let row = |s: &Standing| {
            vec![s.bot.clone(), cell(s.win_rate_first, percent), cell(s.win_rate_second, percent)]
        };
        return (
            "Win rate by seat:",
            Grid::default()
                .text(["bot"])
                .figures(["first", "second"])
                .rows(bots.into_iter().map(row)),
        );
    }
    let titles = ["first", "second", "blunders", "share", "forfeits", "time/move"];
    let is_timed = bots.iter().any(|bot| bot.seconds_per_move.is_some());
    let titles = &titles[..titles.len() - usize::from(!is_timed)];
    let row = |s: &Standing| {
        let cells = [
            s.bot.clone(),
            cell(s.win_rate_first, percent),
            cell(s.win_rate_second, percent),
            cell(s.blunders, count),
            cell(s.blunder_rate, percent),
            cell(s.forfeits, count),
            cell(s.seconds_per_move, seconds),
        ];
        cells[..=titles.len()].to_vec()
    };
    (
        CONDUCT_CAPTION,
        Grid::default()
            .text(["bot"])
            .figures(titles.iter().copied())
            .rows(bots.into_iter().map(row)),
    )
}

/// How often a bot forfeited in an event; with `evidence`, also where first.
pub fn forfeits(event: &EventReport, found: &BotFaults, evidence: bool) -> String {
    let unit = if event.method == Method::Played { "game" } else { "position" };
    let counted = event.standing(&found.bot).and_then(|standing| standing.forfeits);
    if evidence {
        faults::sentence(found, unit, counted)
    } else {
        faults::totals(found, unit, counted)
    }
}

/// The settings of a swept bot, side by side.
pub fn sweep(event: &EventReport, sweep: &SweepReport) -> (String, Grid) {
    let row = |(setting, standing): (&Map<String, Value>, &Standing)| {
        let values = sweep.keys.iter().map(|key| value(&setting[key]));
        values
            .chain([
                cell(standing.win_rate, percent),
                interval(standing),
                cell(standing.seconds_per_move, seconds),
            ])
            .collect()
    };
    let grid = Grid::default().text(&sweep.keys).figures(["win rate", "95% interval", "time/move"]);
    (
        format!("The settings of {}:", sweep.name),
        grid.rows(settings(event, sweep).into_iter().map(row)),
    )
}

/// Those of a sweep's settings that are in the table, each with its values.
pub fn settings<'a>(
    event: &'a EventReport,
    sweep: &'a SweepReport,
) -> Vec<(&'a Map<String, Value>, &'a Standing)> {
    let whole = sweep
        .settings
        .iter()
        .filter(|setting| sweep.keys.iter().all(|key| setting.values.contains_key(key)));
    whole.filter_map(|setting| Some((&setting.values, event.standing(&setting.bot)?))).collect()
}

pub fn value(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
