//! What sampling reveals about a bot, apart from its moves.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::stats::Repetitions;

/// The kind of randomness that a bot's answers show.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Randomness {
    /// No answer changed with the seed.
    #[default]
    None,
    /// The answers change with the seed, and the same seed reproduces them.
    Seeded,
    /// The same question got different answers: the bot has its own RNG, or is stateful.
    Unseeded,
}

/// What a bot's answers were seen to depend on, apart from the position.
#[derive(Clone, Copy, Default)]
pub struct Influences {
    pub randomness: Randomness,
    pub last_move: bool,
}

/// Why sampling stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cutoff {
    /// The bot crashed or hung too often.
    Faults,
    /// This much time was used up.
    TimeBudget(Duration),
}

/// What was counted while a bot played real games. Each of its processes is one repetition.
#[derive(Default)]
pub struct Played {
    /// The bot's wins against `perfect`, in the winning seat at each opening.
    pub score_games: Repetitions,
    /// The bot's wins from the start, by opponent and seat. `None` stands for the losing seat
    /// against `perfect`, which needs no games.
    pub against: Vec<[Option<Repetitions>; 2]>,
    /// The bot's winning moves at won positions.
    pub right_moves: Repetitions,
}
