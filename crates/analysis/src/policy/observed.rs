//! What is found out about a bot while it is asked, beside its moves.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What the bot's answers show of its chance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Chance {
    /// No answer changed with the seed.
    #[default]
    None,
    /// Its answers change with the seed, and repeat with it.
    Seeded,
    /// It gave different answers to one question: it has chance of its own, or a memory.
    Unseeded,
}

/// What a bot's answers were seen to depend on, beside the position.
#[derive(Clone, Copy, Default)]
pub struct Influences {
    pub chance: Chance,
    pub last_move: bool,
}

/// Why asking stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cutoff {
    /// The bot crashed or hung too often.
    Faults,
    /// This much time was used up.
    TimeBudget(Duration),
}
