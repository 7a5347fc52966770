//! Rules as JSON, for `#[serde(with = "variants::rules")]`. Reading checks them.

use ishitori_core::{Game, Holding, LastStone, Nim, Parity, Rules};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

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
