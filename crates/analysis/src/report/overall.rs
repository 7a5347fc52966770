//! The table of a contest: each bot's points over all events.

use std::collections::BTreeSet;

use serde::{Serialize, Serializer};

use super::event::EventReport;
use super::standings::Standing;
use super::tally::Clock;
use super::tiebreak;
use crate::plan::{Absence, Plan, Tiebreak};
use crate::policy::Method;
use crate::sorting::Sort;
use crate::stats::{Interval, Spread, Z, tukey_critical_value};

/// The tolerance for floating-point error in totals, as a fraction of the maximum points.
const ROUNDING: f64 = 1e-12;

/// The overall table of a contest. Serialised as the list of its standings.
pub struct Overall {
    /// The points of all events together.
    pub max_points: f64,
    pub tiebreak: Option<Tiebreak>,
    /// The bots that are not house bots, best first.
    pub standings: Vec<OverallStanding>,
}

#[derive(Serialize)]
pub struct OverallStanding {
    /// Statistically indistinguishable bots share a rank, unless the tie-break separates them.
    pub rank: usize,
    pub bot: String,
    pub points: f64,
    /// `None` if all the bot's rates are exact.
    pub points_interval: Option<Interval>,
    /// The mean over the events that the bot played or, in a tie-break, that all tied bots played.
    pub seconds_per_move: Option<f64>,
    /// The bot's rank before the tie-break.
    pub rank_by_points: usize,
    /// The points that the bot earned in each scored event.
    pub events: Vec<Earned>,
}

#[derive(Serialize)]
pub struct Earned {
    pub event: String,
    pub points: f64,
    /// Why the bot did not play, or why its games do not count.
    pub missed: Option<Missed>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase")]
pub enum Missed {
    Declined,
    Disqualified,
    #[strum(to_string = "cannot start")]
    CannotStart,
    /// The event lists its bots, and not this one.
    #[strum(to_string = "not entered")]
    NotEntered,
}

impl Serialize for Overall {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.standings.serialize(serializer)
    }
}

/// An event that has points.
struct Scored<'a> {
    event: &'a EventReport,
    points: f64,
}

/// A bot's working data while the table is being sorted.
struct Entrant<'a> {
    standing: OverallStanding,
    /// The bot's standing in each scored event, or `None` where its games do not count.
    results: Vec<Option<&'a Standing>>,
}

impl Overall {
    /// `None` unless an event has points.
    pub fn new(plan: &Plan, events: &[EventReport]) -> Option<Overall> {
        let scored: Vec<Scored> = events
            .iter()
            .filter_map(|event| {
                Some(Scored { event, points: *plan.scoring.points.get(&event.name)? })
            })
            .collect();
        let max_points = scored.iter().map(|it| it.points).reduce(|sum, points| sum + points)?;
        let names: BTreeSet<&String> = plan.bots.iter().map(|bot| &bot.name).collect();
        let ranked = names.into_iter().filter(|name| !plan.scoring.house_bots.contains(*name));
        let mut entrants = Vec::from_iter(ranked.map(|bot| Entrant::new(plan, &scored, bot)));
        let rounded = |it: &Entrant| (it.standing.points / max_points / ROUNDING).round() as u64;
        entrants.order_by_key(|entrant| std::cmp::Reverse(rounded(entrant)));

        let errors = tukey_critical_value(entrants.len());
        let mut standings = Vec::new();
        while let Some(best) = entrants.first() {
            let is_level = |other: &Entrant| {
                let margin = spread(&scored, best, Some(other)).margin(errors);
                best.standing.points - other.standing.points <= margin + ROUNDING * max_points
            };
            let level = 1 + entrants.iter().rposition(is_level).unwrap_or(0);
            let tied = entrants.drain(..level).collect();
            standings.extend(rank_tied(tied, standings.len() + 1, plan.scoring.tiebreak));
        }
        Some(Overall { max_points, tiebreak: plan.scoring.tiebreak, standings })
    }
}

impl<'a> Entrant<'a> {
    fn new(plan: &Plan, scored: &[Scored<'a>], bot: &str) -> Entrant<'a> {
        let results = Vec::from_iter(scored.iter().map(|it| it.event.standing(bot)));
        let earned = |(Scored { event, points }, result): (&Scored, &Option<&Standing>)| {
            // A bot whose opponents are all disqualified has no rate, and wins by default.
            let by_default = f64::from(event.pairings.is_empty());
            Earned {
                event: event.name.clone(),
                points: result.map_or(0.0, |it| points * it.win_rate.unwrap_or(by_default)),
                missed: result.is_none().then(|| why_missed(plan, event, bot)),
            }
        };
        let events = Vec::from_iter(scored.iter().zip(&results).map(earned));
        let points = events.iter().map(|earned| earned.points).sum();
        let standing = OverallStanding {
            rank: 0,
            bot: bot.into(),
            points,
            points_interval: None,
            seconds_per_move: None,
            rank_by_points: 0,
            events,
        };
        let mut entrant = Entrant { standing, results };
        if scored.iter().any(|it| it.event.method != Method::Exact) {
            let played = scored.iter().zip(&entrant.results).filter(|(_, it)| it.is_some());
            let most = played.fold(0.0, |sum, (it, _)| sum + it.points);
            let around = Interval::around(points, spread(scored, &entrant, None).margin(Z));
            entrant.standing.points_interval = Some(around.map(|end| end.clamp(0.0, most)));
        }
        entrant
    }

    /// The bot's total time in the scored events whose index passes `wanted`.
    fn clock(&self, wanted: impl Fn(usize) -> bool) -> Clock {
        let mut clock = Clock::default();
        let results = self.results.iter().enumerate().filter(|(index, _)| wanted(*index));
        results.filter_map(|(_, result)| *result).for_each(|result| clock.add(result.clock));
        clock
    }
}

fn why_missed(plan: &Plan, event: &EventReport, bot: &str) -> Missed {
    let is_among = |absences: &[Absence]| absences.iter().any(|absence| absence.bot == bot);
    if is_among(&event.disqualified) {
        Missed::Disqualified
    } else if !is_among(&event.skipped) {
        Missed::NotEntered
    } else if plan.failures.contains_key(bot) {
        Missed::CannotStart
    } else {
        Missed::Declined
    }
}

/// The uncertainty of a bot's points or, given `other`, of the difference between their points.
fn spread(scored: &[Scored], one: &Entrant, other: Option<&Entrant>) -> Spread {
    let mut total = Spread::default();
    for (at, Scored { event, points }) in scored.iter().enumerate() {
        let index = |entrant: &Entrant| entrant.results[at].map(|standing| standing.index);
        let mut gap = event.uncertainty.of_gap(&event.pairings, index(one), other.and_then(index));
        // An event that was interrupted before a bot's first game says nothing about that bot.
        let is_unknown = |it: &Entrant| it.results[at].is_some_and(|it| it.win_rate.is_none());
        if is_unknown(one) || other.is_some_and(is_unknown) {
            gap = Spread { variance: 0.0, slack: f64::from(!event.complete) };
        }
        total.add(gap, *points);
    }
    total
}

/// The standings of bots that share a rank by their points.
fn rank_tied(tied: Vec<Entrant>, rank: usize, tiebreak: Option<Tiebreak>) -> Vec<OverallStanding> {
    let all_played = |index: usize| tied.iter().all(|it| it.results[index].is_some());
    let is_timed = tiebreak == Some(Tiebreak::Time);
    let clocks =
        Vec::from_iter(tied.iter().map(|it| it.clock(|index| !is_timed || all_played(index))));
    let behind = if is_timed { tiebreak::places(&clocks) } else { vec![0; tied.len()] };
    let standing = |((entrant, clock), behind): ((Entrant, Clock), usize)| OverallStanding {
        rank: rank + behind,
        rank_by_points: rank,
        seconds_per_move: clock.per_move(),
        ..entrant.standing
    };
    let mut standings = Vec::from_iter(tied.into_iter().zip(clocks).zip(behind).map(standing));
    standings.order_by_key(|standing| standing.rank);
    standings
}
