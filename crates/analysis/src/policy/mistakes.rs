//! One mistake or fault, in full.

use ishitori_core::Move;
use serde::Serialize;

use super::flaws::BlunderFinder;
use super::moves::Policy;
use crate::asking::{Fault, FaultKind};
use crate::positions::Cases;
use crate::variants::{LastMove, MoveData, PositionData, Variant};

pub fn describe_mistake<G: Variant>(cases: &dyn Cases<G>, policy: &Policy, rank: usize) -> Mistake {
    let (game, position, mut finder) =
        (cases.game(), cases.position(rank), BlunderFinder::default());
    let mut chooser = policy.chooser(game);
    let choice = chooser.at(rank, &position);
    let blunders = finder.blunders(game, &position, choice);
    let winning = MoveData::winning(game, &position);
    let bad = Move { heap: blunders[0].heap, take: blunders[0].min };
    let good = Move { heap: winning[0].heap.unwrap_or(0), take: winning[0].take };
    let [bad, good] = [bad, good].map(|mv| {
        format!("{} leaves {}", MoveData::of(&position, mv), game.explain_after(&position, mv))
    });
    let played = blunders.iter().map(|takes| PlayedRange {
        heap: takes.heap,
        min_take: takes.min,
        max_take: takes.max,
    });
    Mistake {
        position: PositionData::of(&position),
        last_move: cases.last_move(rank).map(Into::into),
        rate: f64::from(choice.weight_of(blunders)) / f64::from(choice.total),
        reachable: None,
        played: played.collect(),
        winning,
        why: format!("Taking {bad}; taking {good}."),
    }
}

pub fn describe_fault<G: Variant>(cases: &dyn Cases<G>, policy: &Policy, rank: usize) -> FaultAt {
    let (position, mut chooser) = (cases.position(rank), policy.chooser(cases.game()));
    let (kind, _) = chooser.at(rank, &position).fault.expect("the rank is a fault's");
    let (seed, fault) = chooser.fault(rank, &position).unzip();
    FaultAt {
        position: PositionData::of(&position),
        last_move: cases.last_move(rank).map(Into::into),
        kind: fault.as_ref().map_or(kind, |fault| fault.kind),
        seed: seed.flatten(),
        detail: fault.as_ref().map(|fault| fault.detail.clone()),
        hint: fault.as_ref().and_then(|fault| fault.hint.clone()),
        stderr: fault.map(|fault| fault.stderr),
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
