//! A bot held against perfect play: all that `compare` reports.

use ishitori_core::Rules;
use serde::{Serialize, Serializer};

use super::{BySeat, Finding, Method, PlaysAs, PositionMap, Refutation};
use crate::plan::GameSettings;
use crate::players::{AnyTableBot, Fault, FaultKind};
use crate::variants::{self, LastMove, MoveData, PositionData};

/// The figures, without the lists of positions.
#[derive(Clone, Serialize)]
pub struct Summary {
    #[serde(with = "variants::rules")]
    pub rules: Rules,
    pub method: Method,
    /// False if asking stopped at `max_faults`. There are no chances then.
    pub complete: bool,
    /// Those that it was asked about.
    pub positions: u64,
    #[serde(skip)]
    pub all_positions: u64,
    pub winnable: u64,
    /// Its chance of a winning move, averaged over those.
    pub accuracy: Option<f64>,
    pub mistake_count: u64,
    pub fault_count: u64,
    pub findings: Vec<Finding>,
    /// The mistakes that fit no finding.
    pub unexplained: u64,
    pub plays_as: Option<PlaysAs>,
    /// For a class, whose rows have no lists.
    #[serde(skip)]
    pub first_fault: Option<FaultAt>,
    pub worst_case: Option<BySeat>,
    pub against: Vec<Against>,
}

impl Summary {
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
    /// Seeds a position, for a bot that was sampled.
    pub samples: Option<u16>,
    #[serde(skip)]
    pub settings: GameSettings,
    #[serde(skip)]
    pub wants_last_move: bool,
    #[serde(flatten)]
    pub summary: Summary,
    pub mistakes: Listing<Mistake>,
    pub faults: Listing<FaultAt>,
    pub refutation: Option<Refutation>,
    #[serde(skip)]
    pub map: Option<PositionMap>,
    /// With the map, a bot that repeats its answers.
    #[serde(skip)]
    pub recorded: Option<AnyTableBot>,
    pub baseline: Option<Baseline>,
}

impl Comparison {
    /// Describes its lists now, so that all the bot's answers need not be kept for that.
    pub fn described(self) -> Comparison {
        Comparison {
            mistakes: Listing::of(self.mistakes.iter().collect()),
            faults: Listing::of(self.faults.iter().collect()),
            ..self
        }
    }
}

#[derive(Clone, Serialize)]
pub struct Mistake {
    pub position: PositionData,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_move: Option<LastMove>,
    /// How often it makes a losing move here.
    pub rate: f64,
    /// Whether an opponent can lead it here from the start, if that is known.
    pub reachable: Option<bool>,
    /// Only those of its moves that lose.
    pub played: Vec<PlayedRange>,
    pub winning: Vec<MoveData>,
    pub why: String,
}

#[derive(Clone, Serialize)]
pub struct PlayedRange {
    pub heap: u32,
    pub min_take: u32,
    pub max_take: u32,
}

#[derive(Clone, Serialize)]
pub struct FaultAt {
    pub position: PositionData,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_move: Option<LastMove>,
    pub kind: FaultKind,
    pub seed: Option<u64>,
    pub detail: Option<String>,
    pub hint: Option<String>,
    pub stderr: Option<String>,
}

impl FaultAt {
    /// As far as it was kept.
    pub fn fault(&self) -> Fault {
        let FaultAt { kind, detail, hint, stderr, .. } = self;
        let [detail, stderr] = [detail, stderr].map(|text| text.clone().unwrap_or_default());
        Fault { kind: *kind, detail, hint: hint.clone(), stderr }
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

/// Positions that are described only as they are written out: there may be millions.
pub struct Listing<T> {
    ranks: Vec<u32>,
    describe: Box<dyn Fn(usize) -> T + Send + Sync>,
}

impl<T> Listing<T> {
    pub(super) fn new(
        ranks: &[u32],
        most: usize,
        describe: impl Fn(usize) -> T + Send + Sync + 'static,
    ) -> Listing<T> {
        Listing { ranks: ranks[..most.min(ranks.len())].to_vec(), describe: Box::new(describe) }
    }

    pub fn of(items: Vec<T>) -> Listing<T>
    where
        T: Clone + Send + Sync + 'static,
    {
        Listing {
            ranks: (0..items.len() as u32).collect(),
            describe: Box::new(move |at| items[at].clone()),
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> {
        self.ranks.iter().map(|&rank| (self.describe)(rank as usize))
    }
}

impl<T: Serialize> Serialize for Listing<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
