//! What a bot is asked, and what it answers.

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
    /// The moves, not yet checked. A move that takes nothing stands in for each of `faults`.
    pub moves: Vec<Move>,
    /// Answers that were no move and cost no restart, by their index.
    faults: Vec<(usize, Fault)>,
    /// For each move, whether the bot drew seeded chance, or read its seed or the last move.
    /// The asker makes this `Some` to find that out, and a bot that shows its chance fills it in.
    pub draws: Option<Vec<bool>>,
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
