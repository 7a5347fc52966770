//! The order in which positions count as smaller.

use ishitori_core::Position;

/// A key that orders positions by the stones left, and then by their numbers.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    stones: u32,
    numbers: Vec<u32>,
}

impl Size {
    pub fn of(position: &impl Position) -> Size {
        Size { stones: position.heaps().iter().sum(), numbers: position.numbers().to_vec() }
    }
}
