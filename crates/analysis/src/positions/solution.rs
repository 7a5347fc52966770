//! Who wins a position, and by which moves.

use ishitori_core::Value;
use serde::Serialize;

use crate::variants::{MoveData, PositionData, Rules, Variant};

#[derive(Serialize)]
pub struct Solution {
    rules: Rules,
    position: PositionData,
    value: Value,
    winning_moves: Vec<MoveData>,
}

impl Solution {
    pub fn of<G: Variant>(game: &G, position: &G::Position) -> Solution {
        Solution {
            rules: game.rules(),
            position: PositionData::of(position),
            value: game.value(position),
            winning_moves: MoveData::winning(game, position),
        }
    }
}
