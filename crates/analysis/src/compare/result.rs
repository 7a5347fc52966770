//! The result of a comparison. The fields are its JSON.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::agreement::Agreement;
use super::fault_groups::{FaultGroup, ListedFaultGroup};
use super::listing::Listing;
use super::map::PositionMap;
use super::refutation::Refutation;
use super::score::{Measure, ScoreParts};
use crate::asking::Misreading;
use crate::findings::{Finding, Horizon, PlaysAs};
use crate::habit::Habit;
use crate::plan::{Entry, GameSettings};
use crate::policy::{Cutoff, FaultAt, Method, Mistake, Play, Randomness};
use crate::rates::{Against, BySeat, exploitability};
use crate::stats::{Estimate, Interval};
use crate::stored::{self, Compressed};
use crate::variants::{PositionData, Rules};

/// The figures, without the lists of positions.
#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
    pub rules: Rules,
    pub method: Method,
    #[serde(flatten)]
    pub score: ScoreParts,
    /// The measure that is reported first, and that determines the bot's points.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub measure: Measure,
    /// The name of the bot that the measure compares this bot with, if there is one.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub other_bot: Option<String>,
    /// The win rate against `other_bot` over both seats, if that is the measure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_rate: Option<Estimate>,
    /// How often the bot's moves agree with those of `other_bot`, if that is the measure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agreement: Option<Agreement>,
    /// Whether the games that determine the score begin at other positions than the start.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub has_openings: bool,
    /// False if sampling stopped early. There are no win rates then.
    pub complete: bool,
    #[serde(skip_serializing_if = "stored::is_public")]
    pub cutoff: Option<Cutoff>,
    /// Whether the time budget ran out, which may be after every position was asked once.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub is_out_of_time: bool,
    pub chance: Randomness,
    /// Whether the bot's answers depend on the opponent's last move.
    pub wants_last_move: bool,
    /// How many positions the bot was asked about.
    pub positions: u64,
    #[serde(skip_serializing_if = "stored::is_public")]
    pub all_positions: u64,
    /// How many of the positions asked about are won for the player to move.
    pub winnable: u64,
    /// The bot's probability of a winning move, averaged over the won positions. A position that
    /// the bot was not asked about counts as wrong.
    pub accuracy: Option<f64>,
    pub accuracy_interval: Option<Interval>,
    pub mistake_count: u64,
    pub fault_count: u64,
    /// Whether some faults are at lost positions, which do not affect the accuracy.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub forfeits_when_lost: bool,
    #[serde(skip_serializing_if = "stored::is_public")]
    pub forfeits_at_start: bool,
    /// Whether the bot has faults, and all of them are at lost positions.
    pub faults_only_when_lost: bool,
    /// The first of the groups of faults.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub main_fault: Option<FaultGroup>,
    /// The misreading that explains `main_fault`, if that fault is an illegal move.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub misreading: Option<Misreading>,
    pub habit: Option<Habit>,
    /// `None` if the bot never throws a win away, or was not asked about every position.
    #[serde(serialize_with = "horizon_field")]
    pub horizon: Option<Horizon>,
    /// How many of the mistakes are at positions where the bot also makes winning moves.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub unsteady: u64,
    pub findings: Vec<Finding>,
    /// The mistakes that fit no finding.
    pub unexplained: u64,
    pub plays_as: Option<PlaysAs>,
    /// The first fault, for the bot's row in a class report, which has no list of faults.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub first_fault: Option<FaultAt>,
    /// The bot's win rates by seat against an opponent who knows its answers.
    #[serde(flatten, serialize_with = "worst_case_fields", deserialize_with = "stored_worst_case")]
    pub worst_case: Option<[Estimate; 2]>,
    pub against: Vec<Against>,
}

impl Summary {
    pub fn accuracy(&self) -> Option<Estimate> {
        Some(Estimate { value: self.accuracy?, interval: self.accuracy_interval })
    }

    /// The bot's result by the chosen `measure`.
    pub fn measured(&self) -> Estimate {
        match self.measure {
            Measure::Score => self.score.score(),
            // Where no position is won, no move can be wrong.
            Measure::Accuracy => self.accuracy().unwrap_or(Estimate::exact(1.0)),
            Measure::WinRate => self.win_rate.unwrap_or(Estimate::exact(0.0)),
            Measure::Agreement => {
                self.agreement.as_ref().map_or(Estimate::exact(0.0), |it| it.share)
            }
        }
    }

    /// Whether an opponent who knows the bot wins every game or, if that is sampled, nearly so.
    pub fn is_always_beaten(&self) -> bool {
        let is_lost = |rate: &Estimate| rate.value == 0.0 && rate.range().high < 0.02;
        self.worst_case.is_some_and(|by_seat| by_seat.iter().all(is_lost))
    }

    pub fn is_flawless(&self) -> bool {
        !self.has_wrong_moves() && self.fault_count == 0
    }

    /// Whether the bot throws a win away or, if the measure is agreement, differs from the other
    /// bot.
    pub fn has_wrong_moves(&self) -> bool {
        self.agreement.as_ref().map_or(self.mistake_count, |it| it.difference_count) > 0
    }
}

/// The public JSON has the number of moves alone.
fn horizon_field<S: Serializer>(
    horizon: &Option<Horizon>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match stored::is_public(horizon) {
        true => horizon.map(|it| it.moves).serialize(serializer),
        false => horizon.serialize(serializer),
    }
}

#[derive(Serialize, Deserialize)]
struct StoredWorstCase {
    worst_case: Option<[Estimate; 2]>,
}

fn stored_worst_case<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<[Estimate; 2]>, D::Error> {
    Ok(StoredWorstCase::deserialize(deserializer)?.worst_case)
}

fn worst_case_fields<S: Serializer>(
    worst_case: &Option<[Estimate; 2]>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Fields {
        worst_case: Option<BySeat>,
        exploitability: Option<f64>,
        exploitability_interval: Option<Interval>,
    }
    if !stored::is_public(worst_case) {
        return StoredWorstCase { worst_case: *worst_case }.serialize(serializer);
    }
    let exploitability = worst_case.map(exploitability);
    let fields = Fields {
        worst_case: worst_case.map(|[a, b]| BySeat { first: a.value, second: b.value }),
        exploitability: exploitability.map(|it| it.value),
        exploitability_interval: exploitability.and_then(|it| it.interval),
    };
    fields.serialize(serializer)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Comparison {
    pub bot: String,
    /// Filled in by the caller that started the bot.
    pub entry: Entry,
    /// The number of seeds for each position, for a bot that was sampled.
    pub samples: Option<u16>,
    #[serde(skip_serializing_if = "stored::is_public")]
    pub settings: GameSettings,
    /// Whether the remaining seeds were skipped at positions where the bot used no randomness.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub has_unasked_seeds: bool,
    #[serde(flatten)]
    pub summary: Summary,
    pub mistakes: Listing<Mistake>,
    pub faults: Listing<FaultAt>,
    /// The faults by their cause, in the order in which to fix them.
    pub fault_groups: Vec<ListedFaultGroup>,
    pub refutation: Option<Refutation>,
    #[serde(skip_serializing_if = "stored::is_public")]
    pub map: Option<Arc<Compressed<PositionMap>>>,
    /// Whether complete lists were asked for.
    #[serde(skip)]
    pub lists_all: bool,
    /// What is left of the bot's time budget, if it has one.
    #[serde(skip)]
    pub time_left: Option<Duration>,
    /// The data for ranking the bot in a class, if the settings ask for it and sampling finished.
    #[serde(skip)]
    pub play: Option<Play>,
    #[serde(skip_deserializing)]
    pub baseline: Option<Baseline>,
}

impl Comparison {
    /// Evaluates the lazy listings now, so that the bot's answers can be dropped.
    pub fn described(self) -> Comparison {
        let described = |listed: &ListedFaultGroup| ListedFaultGroup {
            group: listed.group.clone(),
            positions: Listing::of(listed.positions.iter().collect()),
        };
        Comparison {
            fault_groups: self.fault_groups.iter().map(described).collect(),
            mistakes: Listing::of(self.mistakes.iter().collect()),
            faults: Listing::of(self.faults.iter().collect()),
            ..self
        }
    }
}

/// What changed since an older version. A fault counts like a mistake.
#[derive(Clone, Serialize)]
pub struct Baseline {
    pub bot: String,
    /// False if either version was asked about only some positions.
    pub complete: bool,
    pub mended_count: u64,
    pub broken_count: u64,
    pub mended: Listing<PositionData>,
    pub broken: Listing<PositionData>,
}
