//! Perfect play, from the solver.

use ishitori_core::{Game, MoveSet, Position, Value};

use crate::wait;

#[inline]
pub(crate) fn moves<G: Game>(game: &G, position: &G::Position, moves: &mut MoveSet) {
    match game.value(position) {
        Value::Win => game.winning_moves(position, moves),
        Value::Loss => wait::moves(position.heaps(), moves),
    }
}
