//! What a strategy does when it has no better idea.

use ishitori_core::{MoveSet, Takes};

/// Adds the take of one stone from any heap that has one.
#[inline]
pub(crate) fn moves(heaps: &[u32], moves: &mut MoveSet) {
    moves.extend((0..).zip(heaps).map(|(heap, &held)| Takes { heap, min: 1, max: held.min(1) }));
}
