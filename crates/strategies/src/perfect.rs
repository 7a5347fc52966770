//! Perfect play, from the solver.

use ishitori_core::{Game, Position, Value};

use crate::sink::Sink;
use crate::wait;

#[inline]
pub(crate) fn moves<G: Game>(game: &G, position: &G::Position, sink: &mut impl Sink) {
    match game.value(position) {
        Value::Win => sink.offer(game.winning_ranges(position)),
        Value::Loss => wait::moves(position.heaps(), game.smallest_take(), sink),
    }
}
