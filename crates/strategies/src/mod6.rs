//! The mod-6 rule of the parity game. It never consults the solver.

use ishitori_core::{Holding, Move, Position};

use crate::sink::Sink;

/// Which take to make where two of them win.
#[derive(Clone, Copy)]
pub(crate) enum Choice {
    High,
    Low,
    Either,
}

#[inline]
pub(crate) fn moves(choice: Choice, position: &impl Position, sink: &mut impl Sink) {
    let left = position.heaps()[0];
    let [_, theirs] = position.holdings().expect("the mod-6 rule plays only the parity game");
    let takes = match Holding::of(theirs) {
        Holding::Even => [(left - 1) % 6; 2],
        Holding::Odd => [left % 6, ((left + 1) % 6).min(left)],
    };
    let [low, high] = takes.map(|take| Move { heap: 0, take: take.clamp(1, 4) });
    match choice {
        Choice::Low => sink.offer_only(low),
        Choice::Either if low != high => {
            sink.offer([low.min(high).into(), low.max(high).into()].into_iter());
        }
        Choice::High | Choice::Either => sink.offer_only(high),
    }
}
