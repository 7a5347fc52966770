//! The JSON form of positions and moves, shared by the line protocol, reports and records.

use std::fmt;

use ishitori_core::{Game, Move, Position};
use serde::{Deserialize, Serialize};

use crate::text::{join, moves};

/// A position of either game, not yet checked against any rules.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged, try_from = "PositionFields")]
pub enum PositionData {
    Nim { heaps: Vec<u32> },
    Parity { stones: u32, mine: u32, theirs: u32 },
}

/// The fields of any game's position. Reading these is much faster than trying each variant.
#[derive(Deserialize)]
struct PositionFields {
    heaps: Option<Vec<u32>>,
    stones: Option<u32>,
    mine: Option<u32>,
    theirs: Option<u32>,
}

impl TryFrom<PositionFields> for PositionData {
    type Error = &'static str;

    fn try_from(fields: PositionFields) -> Result<PositionData, &'static str> {
        match (fields.heaps, fields.stones, fields.mine, fields.theirs) {
            (Some(heaps), ..) => Ok(PositionData::Nim { heaps }),
            (None, Some(stones), Some(mine), Some(theirs)) => {
                Ok(PositionData::Parity { stones, mine, theirs })
            }
            _ => Err("a position has `heaps`, or else `stones`, `mine` and `theirs`"),
        }
    }
}

impl PositionData {
    pub fn of(position: &impl Position) -> PositionData {
        match position.holdings() {
            None => PositionData::Nim { heaps: position.heaps().to_vec() },
            Some([mine, theirs]) => {
                PositionData::Parity { stones: position.heaps()[0], mine, theirs }
            }
        }
    }

    /// `3-5-7`, or `8 left, holding 10 against 9`.
    pub fn in_words(&self) -> String {
        match self {
            PositionData::Nim { .. } => self.to_string(),
            PositionData::Parity { stones, mine, theirs } => {
                format!("{stones} left, holding {mine} against {theirs}")
            }
        }
    }

    /// Whether a move here names its heap.
    pub fn names_heaps(&self) -> bool {
        matches!(self, PositionData::Nim { .. })
    }

    /// Whether this data describes `position`.
    pub fn is(&self, position: &impl Position) -> bool {
        match (self, position.holdings()) {
            (PositionData::Nim { heaps }, None) => heaps == position.heaps(),
            _ => *self == PositionData::of(position),
        }
    }

    pub fn numbers(&self) -> Vec<u32> {
        match *self {
            PositionData::Nim { ref heaps } => heaps.clone(),
            PositionData::Parity { stones, mine, theirs } => vec![stones, mine, theirs],
        }
    }
}

impl fmt::Display for PositionData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joint = if matches!(self, PositionData::Nim { .. }) { "-" } else { "," };
        f.write_str(&join(&self.numbers(), joint))
    }
}

/// A move. In the parity game, `heap` is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MoveData {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heap: Option<u32>,
    pub take: u32,
}

impl MoveData {
    pub fn of(position: &impl Position, mv: Move) -> MoveData {
        MoveData { heap: position.holdings().is_none().then_some(mv.heap), take: mv.take }
    }

    /// Every winning move at a position.
    pub fn winning<G: Game>(game: &G, position: &G::Position) -> Vec<MoveData> {
        game.winning_moves(position).map(|mv| MoveData::of(position, mv)).collect()
    }
}

impl fmt::Display for MoveData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&moves::takes(self.heap, self.take, self.take))
    }
}
