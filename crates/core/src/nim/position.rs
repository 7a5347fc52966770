//! A Nim position, with running sums that give its value in constant time.

use std::fmt;

use super::Nim;
use crate::game::Sealed;
use crate::{Position, Value};

/// A position of [`Nim`]. It prints as `3-5-7`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct NimPosition {
    pub(super) heaps: Box<[u32]>,
    pub(super) total: u32,
    /// The XOR of the reduced heaps.
    pub(super) sum: u32,
    /// How many reduced heaps are larger than 1.
    pub(super) large: u32,
    /// The most that a move may take.
    pub(super) limit: u32,
    pub(super) value: Value,
}

impl NimPosition {
    pub(super) fn new(game: &Nim, heaps: &[u32]) -> NimPosition {
        let mut position = NimPosition {
            heaps: heaps.into(),
            total: 0,
            sum: 0,
            large: 0,
            limit: 0,
            value: Value::Loss,
        };
        position.set(game, |heap| heaps[heap]);
        position
    }

    /// Gives every heap a new size, first heap first.
    pub(super) fn set(&mut self, game: &Nim, mut size_of: impl FnMut(usize) -> u32) {
        (self.total, self.sum, self.large) = (0, 0, 0);
        for (index, heap) in self.heaps.iter_mut().enumerate() {
            *heap = size_of(index);
            let reduced = game.reduce(*heap);
            self.total += *heap;
            self.sum ^= reduced;
            self.large += u32::from(reduced > 1);
        }
        self.conclude(game);
    }

    /// Recomputes `limit` and `value` from the running sums.
    #[inline]
    pub(super) fn conclude(&mut self, game: &Nim) {
        self.limit = self.total.saturating_sub(game.kept).min(game.cap);
        self.value = Value::loss_if(self.sum == game.losing_sum(self.large));
    }
}

impl Clone for NimPosition {
    fn clone(&self) -> NimPosition {
        NimPosition { heaps: self.heaps.clone(), ..*self }
    }

    /// Reuses the heaps' memory, so that setting up a game allocates nothing.
    #[inline]
    fn clone_from(&mut self, source: &NimPosition) {
        self.heaps.clone_from(&source.heaps);
        (self.total, self.sum, self.large) = (source.total, source.sum, source.large);
        (self.limit, self.value) = (source.limit, source.value);
    }
}

impl Sealed for NimPosition {}

impl Position for NimPosition {
    #[inline]
    fn heaps(&self) -> &[u32] {
        &self.heaps
    }

    #[inline]
    fn numbers(&self) -> &[u32] {
        &self.heaps
    }

    #[inline]
    fn holdings(&self) -> Option<[u32; 2]> {
        None
    }
}

impl fmt::Display for NimPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heaps: Vec<String> = self.heaps.iter().map(u32::to_string).collect();
        f.write_str(&heaps.join("-"))
    }
}
