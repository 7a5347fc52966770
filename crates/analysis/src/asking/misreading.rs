//! Illegal moves that come from misreading how a move is written.

use ishitori_core::{IllegalMove, Move};

use crate::variants::Variant;

#[derive(Clone, Copy)]
pub(super) enum Misreading {
    /// The bot counts heaps from 1.
    FromOne,
    /// The bot gives the take before the heap.
    Swapped,
}

impl Misreading {
    pub const ALL: [Misreading; 2] = [Misreading::FromOne, Misreading::Swapped];

    /// Checks the move that a bot with this misreading means by `mv`.
    pub fn check<G: Variant>(
        self,
        game: &G,
        position: &G::Position,
        mv: Move,
    ) -> Result<(), IllegalMove> {
        let meant = match self {
            Misreading::FromOne => Move { heap: mv.heap.wrapping_sub(1), ..mv },
            Misreading::Swapped => Move { heap: mv.take, take: mv.heap },
        };
        game.check(position, meant)
    }

    /// The words that follow "would be legal" in a hint.
    pub fn condition(self) -> &'static str {
        match self {
            Misreading::FromOne => "with heaps counted from 1, but heaps count from 0",
            Misreading::Swapped => "as (take, heap), but (heap, take) is expected",
        }
    }
}

/// How a guess from one move begins, at the end of a hint.
pub(super) const GUESS: &str = "; this move would be legal ";
