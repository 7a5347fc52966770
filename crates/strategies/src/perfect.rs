//! Perfect play, from the solver.

use ishitori_core::{Game, Position, Value};

use crate::sink::Sink;
use crate::wait;

#[inline]
pub(crate) fn moves<G: Game>(game: &G, position: &G::Position, sink: &mut impl Sink) {
    let least = game.smallest_take();
    match game.value(position) {
        Value::Win => sink.offer(game.winning_ranges(position)),
        // With only one playable heap, always taking the minimum would be predictable enough for
        // one fixed reply to win.
        Value::Loss if position.heaps().iter().filter(|&&held| held >= least).count() == 1 => {
            sink.offer(game.legal_ranges(position))
        }
        Value::Loss => wait::moves(position.heaps(), least, sink),
    }
}
