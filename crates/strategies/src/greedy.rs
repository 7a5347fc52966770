//! The largest legal take, from the first heap that allows it.

use ishitori_core::{Game, Move, Position};

use crate::sink::Sink;

#[inline]
pub(crate) fn moves<G: Game>(game: &G, position: &G::Position, sink: &mut impl Sink) {
    let limit = game.take_limit(position);
    let mut best = Move::default();
    for (heap, &held) in (0..).zip(position.heaps()) {
        let take = held.min(limit);
        if take > best.take {
            best = Move { heap, take };
        }
    }
    sink.offer_only(best);
}
