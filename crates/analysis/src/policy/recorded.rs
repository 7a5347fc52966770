//! A bot that repeats the answers which another has given at every position.

use std::sync::Arc;

use ishitori_bot::Rng;
use ishitori_core::Move;

use super::choice::WeightedTakes;
use super::moves::Policy;
use crate::asking::{AnyTableBot, Fault, TableBot};
use crate::positions::{Cases, StateSpace};
use crate::variants::Variant;

/// In a larger game, a class's answers would take too much memory.
const MOST_POSITIONS: usize = 20_000;

struct Recorded<G: Variant> {
    states: Arc<StateSpace<G>>,
    policy: Arc<Policy>,
    rank_by_slot: Vec<u32>,
}

/// `None` unless the bot was sampled at all the positions of a small game.
pub fn recorded_bot<G: Variant>(
    states: &Arc<StateSpace<G>>,
    policy: &Arc<Policy>,
) -> Option<AnyTableBot> {
    if states.all().end > MOST_POSITIONS
        || !policy.is_complete(&**states)
        || matches!(**policy, Policy::Builtin(_))
    {
        return None;
    }
    let mut rank_by_slot = vec![0; states.space.slots()];
    for rank in states.all() {
        rank_by_slot[states.slot(&states.position(rank))] = rank as u32;
    }
    Some(AnyTableBot::new(Recorded {
        states: states.clone(),
        policy: policy.clone(),
        rank_by_slot,
    }))
}

impl<G: Variant> TableBot<G> for Recorded<G> {
    fn answer(&self, position: &G::Position, seed: u64) -> Result<Move, Fault> {
        let mut chooser = self.policy.chooser(&self.states.game);
        let choice = chooser.at(self.rank_by_slot[self.states.slot(position)] as usize, position);
        let mut draw = Rng::new(seed).below(choice.total);
        for &WeightedTakes { takes, weight } in &choice.ranges {
            match draw.checked_sub(takes.count() * weight) {
                Some(rest) => draw = rest,
                None => return Ok(Move { heap: takes.heap, take: takes.min + draw / weight }),
            }
        }
        let forfeits = choice.forfeits.expect("the rest of the weight is that of faults");
        Err(Fault::new(forfeits.first_kind, "it forfeits here"))
    }
}
