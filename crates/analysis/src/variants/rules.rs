//! The rules of any game, chosen at run time, and their JSON. Reading it checks them.

use std::fmt;

use ishitori_core::{Game, Holding, LastStone, Nim, Parity, RulesError, Subtraction, TakeRule};
use ishitori_strategies::Builtin;
use serde::{Deserialize, Serialize};

/// Runs generic code on whichever game some [`AnyRules`] hold.
#[macro_export]
macro_rules! with_game {
    ($rules:expr, |$game:ident| $body:expr) => {
        match $rules {
            $crate::variants::AnyRules::Nim($game) => $body,
            $crate::variants::AnyRules::Subtraction($game) => $body,
            $crate::variants::AnyRules::Parity($game) => $body,
        }
    };
}
pub use with_game;

/// Unlike the public `Rules`, this has a case for every game, and may gain more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "RulesData", try_from = "RulesData")]
pub enum AnyRules {
    Nim(Nim),
    Subtraction(Subtraction),
    Parity(Parity),
}

impl AnyRules {
    /// Nim with a set of takes. A set of all the numbers up to some limit gives plain Nim.
    pub fn with_takes(
        heaps: &[u32],
        last_stone: LastStone,
        takes: &[u32],
    ) -> Result<AnyRules, RulesError> {
        let mut takes = takes.to_vec();
        takes.sort_unstable();
        takes.dedup();
        match takes[..] {
            [1, ..] if takes.last() == Some(&(takes.len() as u32)) => {
                Nim::new(heaps, last_stone, takes.last().copied()).map(AnyRules::Nim)
            }
            _ => Subtraction::new(heaps, last_stone, TakeRule::one_of(&takes)?)
                .map(AnyRules::Subtraction),
        }
    }

    /// Nim in which a move takes up to half of a heap.
    pub fn with_half(heaps: &[u32], last_stone: LastStone) -> Result<AnyRules, RulesError> {
        Subtraction::new(heaps, last_stone, TakeRule::HALF).map(AnyRules::Subtraction)
    }

    /// Whether a built-in plays them.
    pub fn suit(&self, builtin: Builtin) -> bool {
        with_game!(self, |game| builtin.plays_game(game))
    }

    /// Whether a bot from before release 0.2.0 may never have heard of their game.
    pub fn are_new_to_old_bots(&self) -> bool {
        with_game!(self, |game| game.exact_rules().is_none())
    }
}

impl fmt::Display for AnyRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_game!(self, |game| game.fmt(f))
    }
}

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
enum Share {
    Half,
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

impl From<AnyRules> for RulesData {
    fn from(rules: AnyRules) -> RulesData {
        match rules {
            AnyRules::Nim(game) => RulesData::Nim {
                heaps: game.heaps().to_vec(),
                last_stone: game.last_stone(),
                max_take: game.max_take(),
            },
            AnyRules::Subtraction(game) => RulesData::Subtraction {
                heaps: game.heaps().to_vec(),
                last_stone: game.last_stone(),
                max_take: (*game.take_rule() == TakeRule::HALF).then_some(Share::Half),
                takes: game.take_rule().numbers().map(Vec::from),
            },
            AnyRules::Parity(game) => RulesData::Parity {
                stones: game.stones(),
                max_take: game.max_take(),
                winner: game.winner(),
            },
        }
    }
}

impl TryFrom<RulesData> for AnyRules {
    type Error = String;

    fn try_from(data: RulesData) -> Result<AnyRules, String> {
        let checked = match data {
            RulesData::Nim { heaps, last_stone, max_take } => {
                Nim::new(&heaps, last_stone, max_take).map(AnyRules::Nim)
            }
            RulesData::Subtraction { heaps, last_stone, max_take, takes } => {
                match (max_take, takes) {
                    (Some(Share::Half), None) => AnyRules::with_half(&heaps, last_stone),
                    (None, Some(takes)) => AnyRules::with_takes(&heaps, last_stone, &takes),
                    _ => return Err("a subtraction game has either `takes` or `max_take`".into()),
                }
            }
            RulesData::Parity { stones, max_take, winner } => {
                Parity::new(stones, max_take.unwrap_or(0), winner).map(AnyRules::Parity)
            }
        };
        checked.map_err(|error| error.to_string())
    }
}
