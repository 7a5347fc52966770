//! How rules, positions and moves are written in JSON: the same way in the line
//! protocol, in reports and in records.

use std::fmt;

use ishitori_core::{Game, Holding, LastStone, Move, Nim, Parity, Position, Rules, Seat};
use serde::{Deserialize, Serialize};

use crate::text::stones;

/// Runs generic code on whichever game some [`Rules`] hold.
macro_rules! with_game {
    ($rules:expr, |$game:ident| $body:expr) => {
        match $rules {
            ishitori_core::Rules::Nim($game) => $body,
            ishitori_core::Rules::Parity($game) => $body,
        }
    };
}
pub(crate) use with_game;

/// A position of either game, not yet checked against any rules.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged, try_from = "PositionFields")]
pub enum PositionData {
    Nim { heaps: Vec<u32> },
    Parity { stones: u32, mine: u32, theirs: u32 },
}

/// Reading by way of this is much faster than trying each variant in turn.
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

pub fn join(numbers: &[u32], joint: &str) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(joint)
}

/// Appends a number, faster than the formatting machinery would.
#[inline]
pub fn write_number(out: &mut Vec<u8>, number: impl Into<u64>) {
    match number.into() {
        digit @ 0..10 => out.push(b'0' + digit as u8),
        number => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

/// Appends the fields of a position's [`PositionData`], without the braces.
#[inline]
pub fn write_position(out: &mut Vec<u8>, position: &impl Position) {
    if let Some([mine, theirs]) = position.holdings() {
        out.extend_from_slice(b"\"stones\":");
        write_number(out, position.heaps()[0]);
        out.extend_from_slice(b",\"mine\":");
        write_number(out, mine);
        out.extend_from_slice(b",\"theirs\":");
        write_number(out, theirs);
    } else {
        out.extend_from_slice(b"\"heaps\":[");
        for &heap in position.heaps() {
            write_number(out, heap);
            out.push(b',');
        }
        out.pop();
        out.push(b']');
    }
}

/// A move. The parity game's has no heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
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
        f.write_str(&stones::takes(self.heap, self.take, self.take))
    }
}

pub fn seat_name(seat: Seat) -> &'static str {
    ["first", "second"][seat.index()]
}

pub fn game_name(rules: &Rules) -> &'static str {
    match rules {
        Rules::Nim(_) => "nim",
        Rules::Parity(_) => "parity",
    }
}

/// The flags that ask for these rules, leaving out what is the default.
pub fn rule_flags(rules: &Rules) -> String {
    let flags = match rules {
        Rules::Nim(game) => [
            (game.heaps() != Nim::default().heaps())
                .then(|| format!(" --heaps {}", join(game.heaps(), ","))),
            game.max_take().map(|most| format!(" --max-take {most}")),
            (game.last_stone() == LastStone::Wins).then(|| " --last-stone wins".into()),
        ],
        Rules::Parity(game) => [
            (game.stones() != Parity::default().stones())
                .then(|| format!(" --stones {}", game.stones())),
            (game.max_take().filter(|&most| Some(most) != Parity::default().max_take()))
                .map(|most| format!(" --max-take {most}")),
            (game.winner() == Holding::Odd).then(|| " --winner odd".into()),
        ],
    };
    format!("--game {}{}", game_name(rules), flags.into_iter().flatten().collect::<String>())
}

/// For `#[serde(with = "notation::rules")]`. Reading checks the rules.
pub mod rules {
    use serde::{Deserializer, Serializer, de};

    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "LastStone", rename_all = "lowercase")]
    enum LastStoneData {
        Loses,
        Wins,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Holding", rename_all = "lowercase")]
    enum HoldingData {
        Even,
        Odd,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(tag = "game", rename_all = "lowercase")]
    enum RulesData {
        Nim {
            heaps: Vec<u32>,
            #[serde(with = "LastStoneData")]
            last_stone: LastStone,
            max_take: Option<u32>,
        },
        Parity {
            stones: u32,
            max_take: Option<u32>,
            #[serde(with = "HoldingData")]
            winner: Holding,
        },
    }

    pub fn serialize<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
        let data = match rules {
            Rules::Nim(game) => RulesData::Nim {
                heaps: game.heaps().to_vec(),
                last_stone: game.last_stone(),
                max_take: game.max_take(),
            },
            Rules::Parity(game) => RulesData::Parity {
                stones: game.stones(),
                max_take: game.max_take(),
                winner: game.winner(),
            },
        };
        data.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rules, D::Error> {
        let checked = match RulesData::deserialize(deserializer)? {
            RulesData::Nim { heaps, last_stone, max_take } => {
                Nim::new(&heaps, last_stone, max_take).map(Rules::Nim)
            }
            RulesData::Parity { stones, max_take, winner } => {
                Parity::new(stones, max_take.unwrap_or(0), winner).map(Rules::Parity)
            }
        };
        checked.map_err(de::Error::custom)
    }
}
