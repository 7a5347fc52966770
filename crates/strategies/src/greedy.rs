//! The largest legal take, from the first heap that allows it.

use ishitori_core::{Game, Move};

use crate::sink::Sink;

#[inline]
pub(crate) fn moves<G: Game>(game: &G, position: &G::Position, sink: &mut impl Sink) {
    let mut best = Move::default();
    for takes in game.legal_ranges(position) {
        if takes.max > best.take {
            best = Move { heap: takes.heap, take: takes.max };
        }
    }
    sink.offer_only(best);
}
