//! The result of a comparison. The fields are its JSON.

use serde::Serialize;

use super::fault_groups::{FaultGroup, ListedFaultGroup};
use super::listing::Listing;
use super::map::DeferredMap;
use super::refutation::Refutation;
use crate::asking::Misreading;
use crate::findings::{Finding, Horizon, PlaysAs};
use crate::habit::Habit;
use crate::plan::{Entry, GameSettings};
use crate::policy::{Chance, Cutoff, FaultAt, Method, Mistake, Play};
use crate::rates::BySeat;
use crate::variants::{AnyRules, PositionData};

/// The figures, without the lists of positions.
#[derive(Clone, Serialize)]
pub struct Summary {
    pub rules: AnyRules,
    pub method: Method,
    /// False if asking stopped early. There are no chances then.
    pub complete: bool,
    #[serde(skip)]
    pub cutoff: Option<Cutoff>,
    pub chance: Chance,
    /// Whether its answers depend on the opponent's last move. There are no chances then.
    pub wants_last_move: bool,
    /// How many positions the bot was asked about.
    pub positions: u64,
    #[serde(skip)]
    pub all_positions: u64,
    /// How many of the positions asked about are won for the player to move.
    pub winnable: u64,
    /// The bot's chance of a winning move, averaged over the won positions.
    pub accuracy: Option<f64>,
    pub mistake_count: u64,
    pub fault_count: u64,
    /// Whether some of those faults are at lost positions, which the accuracy does not see.
    #[serde(skip)]
    pub forfeits_when_lost: bool,
    /// Whether it has faults, and no move wins at any of their positions.
    pub faults_only_when_lost: bool,
    /// The first of the groups of faults.
    #[serde(skip)]
    pub main_fault: Option<FaultGroup>,
    /// What explains its main fault, if that is an illegal move.
    #[serde(skip)]
    pub misreading: Option<Misreading>,
    pub habit: Option<Habit>,
    /// `None` if it never errs, or was not asked about every position.
    pub horizon: Option<Horizon>,
    /// How many of the mistakes are at positions where it also makes winning moves.
    #[serde(skip)]
    pub unsteady: u64,
    pub findings: Vec<Finding>,
    /// The mistakes that fit no finding.
    pub unexplained: u64,
    pub plays_as: Option<PlaysAs>,
    /// The first fault, for the row of a class, which has no list of faults.
    #[serde(skip)]
    pub first_fault: Option<FaultAt>,
    pub worst_case: Option<BySeat>,
    pub against: Vec<Against>,
}

impl Summary {
    /// The accuracy, with the positions that the bot was not asked about counted as wrong.
    pub fn score(&self) -> Option<f64> {
        Some(self.accuracy? * (self.positions as f64 / self.all_positions as f64))
    }

    pub fn is_flawless(&self) -> bool {
        self.mistake_count + self.fault_count == 0
    }
}

#[derive(Clone, Serialize)]
pub struct Against {
    pub bot: String,
    pub method: Method,
    #[serde(flatten)]
    pub chance: BySeat,
}

#[derive(Serialize)]
pub struct Comparison {
    pub bot: String,
    /// Whoever has started the bot fills it in.
    pub entry: Entry,
    /// The number of seeds for each position, for a bot that was sampled.
    pub samples: Option<u16>,
    #[serde(skip)]
    pub settings: GameSettings,
    /// Whether the bot was spared those seeds where it drew no chance.
    #[serde(skip)]
    pub has_unasked_seeds: bool,
    #[serde(flatten)]
    pub summary: Summary,
    pub mistakes: Listing<Mistake>,
    pub faults: Listing<FaultAt>,
    /// The faults by their cause, in the order in which to mend them.
    pub fault_groups: Vec<ListedFaultGroup>,
    pub refutation: Option<Refutation>,
    #[serde(skip)]
    pub map: Option<DeferredMap>,
    /// What ranks the bot in a class, if the settings ask for that and it is complete.
    #[serde(skip)]
    pub play: Option<Play>,
    pub baseline: Option<Baseline>,
}

impl Comparison {
    /// Describes the listed positions now, so that all the bot's answers need not be kept for that.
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
#[derive(Serialize)]
pub struct Baseline {
    pub bot: String,
    /// False if either version was asked about only some positions.
    pub complete: bool,
    pub mended_count: u64,
    pub broken_count: u64,
    pub mended: Listing<PositionData>,
    pub broken: Listing<PositionData>,
}
