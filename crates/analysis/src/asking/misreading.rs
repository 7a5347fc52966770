//! Illegal moves that come from misreading how a move is written.

use ishitori_core::{IllegalMove, Move, Position};

use crate::variants::Variant;

#[derive(Clone, Copy)]
pub(super) enum Misreading {
    /// The bot counts heaps from 1.
    FromOne,
    /// The bot gives the take before the heap.
    Swapped,
    /// The bot gives the heaps that its move leaves.
    Leave,
}

impl Misreading {
    pub const ALL: [Misreading; 3] = [Misreading::FromOne, Misreading::Swapped, Misreading::Leave];

    /// Checks the move that a bot with this misreading means by `mv`.
    pub fn check<G: Variant>(
        self,
        game: &G,
        position: &G::Position,
        mv: Move,
    ) -> Result<(), IllegalMove> {
        let meant = match (self, position.heaps()) {
            (Misreading::FromOne, _) => Move { heap: mv.heap.wrapping_sub(1), ..mv },
            (Misreading::Swapped, _) => Move { heap: mv.take, take: mv.heap },
            (Misreading::Leave, &[held]) => Move { take: held.wrapping_sub(mv.take), ..mv },
            (Misreading::Leave, &[first, second]) if first == mv.heap => {
                Move { heap: 1, take: second.wrapping_sub(mv.take) }
            }
            (Misreading::Leave, &[first, second]) if second == mv.take => {
                Move { heap: 0, take: first.wrapping_sub(mv.heap) }
            }
            (Misreading::Leave, _) => return Err(IllegalMove::NoSuchHeap),
        };
        game.check(position, meant)
    }

    /// The words that follow "would be legal" in a hint.
    pub fn condition(self) -> &'static str {
        match self {
            Misreading::FromOne => "with heaps counted from 1, but heaps count from 0",
            Misreading::Swapped => "as (take, heap), but (heap, take) is expected",
            Misreading::Leave => r#"as the position that is left, which is written {"leave": …}"#,
        }
    }
}

/// How a guess from one move begins, at the end of a hint.
pub(super) const GUESS: &str = "; this move would be legal ";
