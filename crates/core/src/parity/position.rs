//! A position of the parity game.

use std::fmt;

use crate::Position;
use crate::game::Sealed;

/// A position of the [`Parity`](crate::Parity) game. It prints as
/// `stones,mine,theirs`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ParityPosition(pub(super) [u32; 3]);

impl ParityPosition {
    /// The stones left on the table.
    #[inline]
    pub fn stones(&self) -> u32 {
        self.0[0]
    }

    /// The stones held by the player to move.
    #[inline]
    pub fn mine(&self) -> u32 {
        self.0[1]
    }

    /// The stones held by the opponent.
    #[inline]
    pub fn theirs(&self) -> u32 {
        self.0[2]
    }
}

impl Sealed for ParityPosition {}

impl Position for ParityPosition {
    #[inline]
    fn heaps(&self) -> &[u32] {
        &self.0[..1]
    }

    #[inline]
    fn numbers(&self) -> &[u32] {
        &self.0
    }

    #[inline]
    fn holdings(&self) -> Option<[u32; 2]> {
        Some([self.mine(), self.theirs()])
    }
}

impl fmt::Display for ParityPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.stones(), self.mine(), self.theirs())
    }
}
