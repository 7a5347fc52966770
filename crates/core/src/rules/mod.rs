//! The rules of any game, chosen at run time.

#[cfg(feature = "serde")]
mod json;

use std::fmt;

use crate::{LastStone, Nim, Parity, RulesError, Subtraction, TakeRule};

/// The rules of any of the games.
///
/// With the feature `serde`, rules serialise to the form used in the line protocol and in records.
/// Deserialising validates them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "json::RulesData", try_from = "json::RulesData")
)]
pub enum Rules {
    /// Nim.
    Nim(Nim),
    /// Nim with a set of takes, or with takes of up to half a heap.
    Subtraction(Subtraction),
    /// The parity game.
    Parity(Parity),
}

impl Rules {
    /// Nim with a set of takes. A set of all the numbers up to some limit gives plain Nim.
    pub fn with_takes(
        heaps: &[u32],
        last_stone: LastStone,
        takes: &[u32],
    ) -> Result<Rules, RulesError> {
        let mut takes = takes.to_vec();
        takes.sort_unstable();
        takes.dedup();
        match takes[..] {
            [1, ..] if takes.last() == Some(&(takes.len() as u32)) => {
                Nim::new(heaps, last_stone, takes.last().copied()).map(Rules::Nim)
            }
            _ => Subtraction::new(heaps, last_stone, TakeRule::one_of(&takes)?)
                .map(Rules::Subtraction),
        }
    }

    /// Nim in which a move takes up to half of a heap.
    pub fn with_half(heaps: &[u32], last_stone: LastStone) -> Result<Rules, RulesError> {
        Subtraction::new(heaps, last_stone, TakeRule::HALF).map(Rules::Subtraction)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Rules::Nim(game) => game.fmt(f),
            Rules::Subtraction(game) => game.fmt(f),
            Rules::Parity(game) => game.fmt(f),
        }
    }
}
