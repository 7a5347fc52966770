//! A bot that repeats the answers which another has given at every position.

use std::sync::Arc;

use ishitori_bot::Rng;
use ishitori_core::Move;

use super::choice::WeightedTakes;
use super::moves::Policy;
use crate::asking::{Fault, TableBot};
use crate::positions::StateSpace;
use crate::variants::Variant;

pub struct Recorded<G: Variant> {
    states: Arc<StateSpace<G>>,
    policy: Arc<Policy>,
}

impl<G: Variant> Recorded<G> {
    /// The policy must be complete, and cover all the states.
    pub fn new(states: &Arc<StateSpace<G>>, policy: &Arc<Policy>) -> Recorded<G> {
        Recorded { states: states.clone(), policy: policy.clone() }
    }
}

impl<G: Variant> TableBot<G> for Recorded<G> {
    fn answer(&self, position: &G::Position, seed: u64) -> Result<Move, Fault> {
        let mut chooser = self.policy.chooser(&self.states.game);
        let choice = chooser.at(self.states.rank(position), position);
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
