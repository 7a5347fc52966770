//! The mod-6 rule of the parity game. It never consults the solver.

use ishitori_core::{Holding, Move, MoveSet, Position};

/// Which take to make where two of them win.
#[derive(Clone, Copy)]
pub(crate) enum Choice {
    High,
    Low,
    Either,
}

#[inline]
pub(crate) fn moves(choice: Choice, position: &impl Position, moves: &mut MoveSet) {
    let left = position.heaps()[0];
    let [_, theirs] = position.holdings().expect("the mod-6 rule plays only the parity game");
    let takes = match Holding::of(theirs) {
        Holding::Even => [(left - 1) % 6; 2],
        Holding::Odd => [left % 6, ((left + 1) % 6).min(left)],
    };
    let [low, high] = takes.map(|take| Move { heap: 0, take: take.clamp(1, 4) });
    match choice {
        Choice::Low => moves.push(low),
        Choice::Either if low != high => {
            moves.push(low.min(high));
            moves.push(low.max(high));
        }
        Choice::High | Choice::Either => moves.push(high),
    }
}
