//! What a bot is asked, and what it answers.

use std::collections::BTreeMap;

use ishitori_core::Move;

use super::fault::Fault;
use crate::variants::Variant;

pub struct Question<'a, P> {
    /// A position at which the game is not over.
    pub position: &'a P,
    pub seed: u64,
    /// The opponent's last move, which is sent only to a bot that wants it.
    pub last_move: Option<Move>,
}

impl<P> Clone for Question<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Question<'_, P> {}

pub trait Questions<'a, P: 'a>: ExactSizeIterator<Item = Question<'a, P>> + Clone {}

impl<'a, P: 'a, T: ExactSizeIterator<Item = Question<'a, P>> + Clone> Questions<'a, P> for T {}

/// Answers in the order of their questions.
#[derive(Default)]
pub struct Answers {
    /// The moves, not yet checked. Each of `faults` has a placeholder here, a move that takes 0.
    pub moves: Vec<Move>,
    /// The faults that needed no restart, each with the index of its answer.
    faults: Vec<(usize, Fault)>,
    /// For each move, whether the bot used its seeded RNG, or read its seed or the last move. The
    /// caller requests this by setting `Some`, and a bot that reports its randomness fills it in.
    pub draws: Option<Vec<bool>>,
    /// The moves and probabilities of each answer that is a distribution, by the answer's index.
    /// The caller accepts distributions by setting `Some`. Otherwise the bot samples one move
    /// itself.
    pub distributions: Option<BTreeMap<usize, Vec<(Move, f64)>>>,
}

impl Answers {
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    pub fn truncate(&mut self, length: usize) {
        self.moves.truncate(length);
        if let Some(draws) = &mut self.draws {
            draws.truncate(length);
        }

        self.faults.truncate(self.faults.partition_point(|(at, _)| *at < length));
    }

    pub fn push(&mut self, answer: Result<Move, Fault>) {
        match answer {
            Ok(mv) => self.moves.push(mv),
            Err(fault) => {
                self.faults.push((self.moves.len(), fault));
                self.moves.push(Move::default());
            }
        }
    }

    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }

    /// The fault that came in place of the move at `index`, if one did.
    pub fn fault(&self, index: usize) -> Option<&Fault> {
        let found = self.faults.binary_search_by_key(&index, |(at, _)| *at);
        found.ok().map(|found| &self.faults[found].1)
    }

    /// An answer's move if it is legal, or else its fault.
    pub fn check<G: Variant>(
        &self,
        game: &G,
        position: &G::Position,
        index: usize,
    ) -> Result<Move, Fault> {
        match self.fault(index) {
            Some(fault) => Err(fault.clone()),
            None => Fault::check(game, position, self.moves[index]),
        }
    }
}
