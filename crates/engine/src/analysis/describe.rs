//! One mistake or fault, in full.

use ishitori_core::Move;

use super::comparison::{FaultAt, Mistake, PlayedRange};
use super::flaws::BlunderFinder;
use super::{Cases, Policy};
use crate::variants::{MoveData, PositionData, Variant};

pub(super) fn mistake<G: Variant>(cases: &dyn Cases<G>, policy: &Policy, rank: usize) -> Mistake {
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

pub(super) fn fault<G: Variant>(cases: &dyn Cases<G>, policy: &Policy, rank: usize) -> FaultAt {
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
