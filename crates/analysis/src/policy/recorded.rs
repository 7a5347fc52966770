//! A bot that replays the answers that another bot has given at every position.

use std::sync::Arc;

use ishitori_bot::Rng;
use ishitori_core::Move;

use super::moves::Policy;
use crate::asking::{Fault, Question, TableBot};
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
    fn answer(&self, question: Question<G::Position>) -> Result<Move, Fault> {
        let Question { position, seed, last_move } = question;
        let rank = self.states.rank(position);
        let answer = self.policy.last_move_table().map(|table| table.answer(rank, last_move));
        let answer = answer.unwrap_or_else(|| {
            let mut chooser = self.policy.chooser(&self.states.game);
            let choice = chooser.at(rank, position);
            let forfeit = || choice.forfeits.expect("the other answers are faults").first_kind;
            choice.nth(Rng::new(seed).below(choice.total as u32).into()).ok_or_else(forfeit)
        });
        answer.map_err(|kind| Fault::new(kind, "it forfeits here"))
    }

    fn wants_last_move(&self) -> bool {
        self.policy.depends_on_last_move()
    }
}
