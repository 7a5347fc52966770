//! Moves, and ranges of them.

/// Taking stones from a heap. The fields are not validated: only
/// [`Game::try_play`](crate::Game::try_play) tells whether it is legal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    /// The heap, counted from 0. Always 0 in the parity game.
    pub heap: u32,
    /// How many stones to take.
    pub take: u32,
}

/// Every take from `min` to `max`, both included, from one heap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Takes {
    /// The heap, counted from 0.
    pub heap: u32,
    /// The smallest take.
    pub min: u32,
    /// The largest take.
    pub max: u32,
}

impl Takes {
    /// The number of moves in the range.
    #[inline]
    pub fn count(self) -> u32 {
        // 64-bit arithmetic cannot overflow here, so the compiler can reduce this to `max` when
        // `min` is 1.
        (u64::from(self.max) + 1).saturating_sub(self.min.into()) as u32
    }

    /// The moves, smallest take first.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        let heap = self.heap;
        (self.min..=self.max).map(move |take| Move { heap, take })
    }
}

impl From<Move> for Takes {
    #[inline]
    fn from(Move { heap, take }: Move) -> Takes {
        Takes { heap, min: take, max: take }
    }
}
