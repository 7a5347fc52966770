//! A position of a subtraction game.

use std::fmt;

use crate::Position;
use crate::game::Sealed;

/// A position of [`Subtraction`](crate::Subtraction). It prints as `3-5-7`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct SubtractionPosition {
    pub(super) heaps: Box<[u32]>,
}

impl Clone for SubtractionPosition {
    fn clone(&self) -> SubtractionPosition {
        SubtractionPosition { heaps: self.heaps.clone() }
    }

    /// Reuses the heaps' memory, so that setting up a game allocates nothing.
    #[inline]
    fn clone_from(&mut self, source: &SubtractionPosition) {
        self.heaps.clone_from(&source.heaps);
    }
}

impl Sealed for SubtractionPosition {}

impl Position for SubtractionPosition {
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

impl fmt::Display for SubtractionPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heaps: Vec<String> = self.heaps.iter().map(u32::to_string).collect();
        f.write_str(&heaps.join("-"))
    }
}
