//! One mistake or fault, in full.

use ishitori_core::{Move, Takes};
use serde::{Deserialize, Serialize};

use super::blunders::BlunderFinder;
use super::moves::Policy;
use crate::asking::{CodeLine, Fault, FaultKind};
use crate::positions::Cases;
use crate::stats::Estimate;
use crate::stored;
use crate::variants::{MoveData, PositionData, Variant};

pub fn describe_mistake<G: Variant>(cases: &dyn Cases<G>, policy: &Policy, rank: usize) -> Mistake {
    let game = cases.game();
    let position = cases.position(rank);
    let mut finder = BlunderFinder::default();
    let mut chooser = policy.chooser(game);
    let choice = chooser.at(rank, &position);
    let blunders = finder.blunders(game, &position, choice);
    let winning = MoveData::winning(game, &position);
    let bad = Move { heap: blunders[0].heap, take: blunders[0].min };
    let good = Move { heap: winning[0].heap.unwrap_or(0), take: winning[0].take };
    let outcome = |mv| {
        format!("{} leaves {}", MoveData::of(&position, mv), game.explain_after(&position, mv))
    };

    Mistake {
        position: PositionData::of(&position),
        last_move: policy.last_move_before(cases, rank, bad),
        rate: choice.probability_of(blunders),
        samples: policy.sample_size(rank),
        reachable: None,
        played: blunders.iter().map(|&takes| takes.into()).collect(),
        winning,
        why: format!("Taking {}; taking {}.", outcome(bad), outcome(good)),
    }
}

pub fn describe_fault<G: Variant>(cases: &dyn Cases<G>, policy: &Policy, rank: usize) -> FaultAt {
    let position = cases.position(rank);
    let mut chooser = policy.chooser(cases.game());
    let forfeits = chooser.at(rank, &position).forfeits.expect("the rank is a fault's");
    let kept = chooser.first_fault(rank, &position);
    let fault = kept.as_ref().map(|kept| &kept.fault);
    FaultAt {
        position: PositionData::of(&position),
        last_move: kept.as_ref().and_then(|kept| kept.last_move),
        kind: fault.map_or(forfeits.first_kind, |fault| fault.kind),
        seed: kept.as_ref().and_then(|kept| kept.seed),
        detail: fault.map(|fault| fault.detail.clone()),
        hint: fault.and_then(|fault| fault.hint.clone()),
        stderr: fault.map(|fault| fault.stderr.clone()),
        line: fault.and_then(|fault| fault.line.clone()),
        student_hint: fault.and_then(|fault| fault.student_hint.clone()),
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mistake {
    pub position: PositionData,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_move: Option<Move>,
    /// How often the bot makes a losing move here.
    pub rate: f64,
    /// The sample size behind `rate`, if the answers are a random sample.
    #[serde(skip_serializing_if = "stored::is_public")]
    pub samples: Option<u16>,
    /// Whether an opponent can lead the bot here from the start, if that is known.
    pub reachable: Option<bool>,
    /// The bot's losing moves here. Its winning ones are left out.
    pub played: Vec<PlayedRange>,
    pub winning: Vec<MoveData>,
    pub why: String,
}

impl Mistake {
    pub fn estimated_rate(&self) -> Estimate {
        Estimate::from_trials(self.rate, self.samples.map_or(f64::INFINITY, f64::from))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PlayedRange {
    pub heap: u32,
    pub min_take: u32,
    pub max_take: u32,
}

impl From<Takes> for PlayedRange {
    fn from(takes: Takes) -> PlayedRange {
        PlayedRange { heap: takes.heap, min_take: takes.min, max_take: takes.max }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct FaultAt {
    pub position: PositionData,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_move: Option<Move>,
    pub kind: FaultKind,
    pub seed: Option<u64>,
    pub detail: Option<String>,
    pub hint: Option<String>,
    pub stderr: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Box<CodeLine>>,
    #[serde(skip_serializing_if = "stored::is_public")]
    pub student_hint: Option<String>,
}

impl FaultAt {
    /// What follows the words "It forfeits": the kind, and the detail if that was kept.
    pub fn reason(&self) -> String {
        let detail = self.detail.as_ref().map(|detail| format!(": {detail}"));
        format!("({}){}", self.kind, detail.unwrap_or_default())
    }

    /// The fault itself. Its texts are empty if only its kind was kept.
    pub fn fault(&self) -> Fault {
        Fault {
            hint: self.hint.clone(),
            stderr: self.stderr.clone().unwrap_or_default(),
            line: self.line.clone(),
            student_hint: self.student_hint.clone(),
            ..Fault::new(self.kind, self.detail.clone().unwrap_or_default())
        }
    }
}
