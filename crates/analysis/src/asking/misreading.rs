//! Illegal moves that arise because a bot misunderstands the move format.

use ishitori_core::{IllegalMove, Move, Position};
use serde::{Deserialize, Serialize};

use crate::variants::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Misreading {
    /// The bot counts heaps from 1.
    FromOne,
    /// The bot gives the take before the heap.
    Swapped,
    /// The bot gives the heaps that its move leaves.
    Leave,
    /// The bot gives a heap, and the stones that its move leaves in it.
    LeaveInHeap,
}

impl Misreading {
    pub(super) const ALL: [Misreading; 4] =
        [Misreading::FromOne, Misreading::Swapped, Misreading::Leave, Misreading::LeaveInHeap];

    /// Whether legality alone is evidence for this misreading. Most moves are also legal when read
    /// as [`LeaveInHeap`](Self::LeaveInHeap), so only winning moves can reveal that misreading.
    pub(super) fn shows_in_legality(self) -> bool {
        self != Misreading::LeaveInHeap
    }

    /// The move that a bot with this misreading means by `mv`, if that is legal.
    pub(super) fn meant<G: Variant>(
        self,
        game: &G,
        position: &G::Position,
        mv: Move,
    ) -> Result<Move, IllegalMove> {
        let meant = match (self, position.heaps()) {
            (Misreading::FromOne, [_]) => return Err(IllegalMove::NoSuchHeap),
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
            (Misreading::LeaveInHeap, heaps) => {
                let held = heaps.get(mv.heap as usize).ok_or(IllegalMove::NoSuchHeap)?;
                Move { take: held.wrapping_sub(mv.take), ..mv }
            }
        };
        game.check(position, meant).map(|()| meant)
    }

    /// The words that follow "would be legal" in a hint.
    pub(super) fn condition(self) -> &'static str {
        match self {
            Misreading::FromOne => "with heaps counted from 1, but heaps count from 0",
            Misreading::Swapped => "as (take, heap), but (heap, take) is expected",
            Misreading::Leave => r#"as the position that is left, which is written {"leave": …}"#,
            Misreading::LeaveInHeap => "as (heap, stones left), but (heap, take) is expected",
        }
    }

    /// The words that follow "It seems to".
    pub fn deed(self) -> &'static str {
        match self {
            Misreading::FromOne => "count the heaps from 1, where the first must be heap 0",
            Misreading::Swapped => "give the take before the heap, where the heap must come first",
            Misreading::Leave | Misreading::LeaveInHeap => {
                "give the stones that it leaves, in place of those that it takes"
            }
        }
    }
}

/// The start of the suffix that a hint gets when a misreading is guessed from a single move.
pub(super) const GUESS: &str = "; this move would be legal ";
