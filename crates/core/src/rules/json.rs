//! The JSON form of the rules, as used in the line protocol and in records.

use serde::{Deserialize, Serialize};

use crate::{Game, Holding, LastStone, Nim, Parity, Rules, TakeRule};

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
#[serde(rename_all = "lowercase")]
pub(super) enum Share {
    Half,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub(super) enum RulesData {
    Nim {
        heaps: Vec<u32>,
        #[serde(with = "LastStoneData")]
        last_stone: LastStone,
        max_take: Option<u32>,
    },
    /// One of `max_take` and `takes` is null.
    Subtraction {
        heaps: Vec<u32>,
        #[serde(with = "LastStoneData")]
        last_stone: LastStone,
        max_take: Option<Share>,
        takes: Option<Vec<u32>>,
    },
    Parity {
        stones: u32,
        max_take: Option<u32>,
        #[serde(with = "HoldingData")]
        winner: Holding,
    },
}

impl From<Rules> for RulesData {
    fn from(rules: Rules) -> RulesData {
        match rules {
            Rules::Nim(game) => RulesData::Nim {
                heaps: game.heaps().to_vec(),
                last_stone: game.last_stone(),
                max_take: game.max_take(),
            },
            Rules::Subtraction(game) => RulesData::Subtraction {
                heaps: game.heaps().to_vec(),
                last_stone: game.last_stone(),
                max_take: (*game.take_rule() == TakeRule::HALF).then_some(Share::Half),
                takes: game.take_rule().numbers().map(Vec::from),
            },
            Rules::Parity(game) => RulesData::Parity {
                stones: game.stones(),
                max_take: game.max_take(),
                winner: game.winner(),
            },
        }
    }
}

impl TryFrom<RulesData> for Rules {
    type Error = String;

    fn try_from(data: RulesData) -> Result<Rules, String> {
        let checked = match data {
            RulesData::Nim { heaps, last_stone, max_take } => {
                Nim::new(&heaps, last_stone, max_take).map(Rules::Nim)
            }
            RulesData::Subtraction { heaps, last_stone, max_take, takes } => {
                match (max_take, takes) {
                    (Some(Share::Half), None) => Rules::with_half(&heaps, last_stone),
                    (None, Some(takes)) => Rules::with_takes(&heaps, last_stone, &takes),
                    _ => return Err("a subtraction game has either `takes` or `max_take`".into()),
                }
            }
            RulesData::Parity { stones, max_take, winner } => {
                Parity::new(stones, max_take.unwrap_or(0), winner).map(Rules::Parity)
            }
        };
        checked.map_err(|error| error.to_string())
    }
}
