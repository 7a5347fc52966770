//! A bot's faults, grouped by cause.

use std::cmp::Reverse;

use ishitori_core::Value;
use serde::{Deserialize, Serialize};

use super::listing::Listing;
use crate::policy::{FaultAt, Flaws, Policy, describe_fault};
use crate::positions::Cases;
use crate::sorting::Sort;
use crate::variants::{PositionData, Variant};

/// The faults that have one cause.
#[derive(Clone, Serialize, Deserialize)]
pub struct FaultGroup {
    /// The group's fault that is nearest the end of the game.
    #[serde(flatten)]
    pub first: FaultAt,
    /// The number of positions with such a fault.
    pub count: u64,
    /// Whether all of the group's positions are lost for the player to move.
    pub only_when_lost: bool,
}

/// A group, with the first few of its positions.
#[derive(Clone, Serialize, Deserialize)]
pub struct ListedFaultGroup {
    #[serde(flatten)]
    pub group: FaultGroup,
    pub positions: Listing<PositionData>,
}

/// Each group with the ranks of its positions, the largest group first. If sampling stopped early,
/// the faults that need a restart come before all others.
pub(super) fn group_faults<G: Variant>(
    cases: &dyn Cases<G>,
    bot: &Policy,
    flaws: &Flaws,
) -> Vec<(FaultGroup, Vec<u32>)> {
    let cause = |&rank: &u32| bot.cause_of_fault(rank as usize);
    let mut ranks = flaws.faults.clone();
    ranks.order_by_key(cause);
    let group = |ranks: &[u32]| {
        let is_lost =
            |&rank: &u32| cases.game().value(&cases.position(rank as usize)) == Value::Loss;
        let group = FaultGroup {
            first: describe_fault(cases, bot, ranks[0] as usize),
            count: ranks.len() as u64,
            only_when_lost: ranks.iter().all(is_lost),
        };
        (group, ranks.to_vec())
    };
    let mut groups = Vec::from_iter(ranks.chunk_by(|a, b| cause(a) == cause(b)).map(group));
    let has_stopped_asking = |group: &FaultGroup| !bot.is_complete() && group.first.kind.restarts();
    groups.order_by_key(|(group, ranks)| {
        (Reverse((has_stopped_asking(group), group.count)), ranks[0])
    });
    groups
}
