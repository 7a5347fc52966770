//! The rules that a bot is started with.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::Position;

/// Which game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Take from one of several heaps.
    Nim,
    /// Take from a single heap, and keep the stones.
    Parity,
    /// Nim with [`Rules::takes`] or [`Rules::up_to_half`]. Whoever cannot move has lost.
    Subtraction,
}

/// How a game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Nim: leave exactly one stone. Taking it is illegal.
    LastLoses,
    /// Nim: take the last stone.
    LastWins,
    /// Parity: hold an even number at the end.
    EvenWins,
    /// Parity: hold an odd number at the end.
    OddWins,
}

impl Goal {
    /// The game that has this goal. A subtraction game has the goals of Nim.
    pub fn game(self) -> Game {
        match self {
            Goal::LastLoses | Goal::LastWins => Game::Nim,
            Goal::EvenWins | Goal::OddWins => Game::Parity,
        }
    }
}

/// The rules of every game that this bot will be asked about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rules {
    /// Which game is played.
    pub game: Game,
    /// How it is won.
    pub goal: Goal,
    /// The heaps at the start. The parity game has one.
    pub heaps: Vec<u32>,
    /// The most stones that a move may take, if there is a limit.
    pub max_take: Option<u32>,
    /// The only numbers that a move may take, in rising order, if the game lists them.
    pub takes: Option<Vec<u32>>,
    /// Whether a move takes at most half of its heap, or 1 from a heap of 1.
    pub up_to_half: bool,
    /// The time allowed for each move.
    pub move_time: Duration,
    /// The bot's `options` from the tournament file, as a JSON object.
    pub options: String,
}

impl Rules {
    /// Rules for a bot's own tests, with one second per move and no options.
    pub fn new(goal: Goal, heaps: &[u32], max_take: Option<u32>) -> Rules {
        Rules {
            game: goal.game(),
            goal,
            heaps: heaps.to_vec(),
            max_take,
            takes: None,
            up_to_half: false,
            move_time: Duration::from_secs(1),
            options: "{}".into(),
        }
    }

    /// These rules of Nim, with only some takes allowed.
    pub fn with_takes(self, takes: &[u32]) -> Rules {
        let takes = Vec::from_iter(BTreeSet::from_iter(takes.iter().copied()));
        Rules { game: Game::Subtraction, takes: Some(takes), ..self }
    }

    /// These rules of Nim, with a move taking at most half of its heap.
    pub fn with_half(self) -> Rules {
        Rules { game: Game::Subtraction, up_to_half: true, ..self }
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        Position {
            goal: self.goal,
            max_take: self.max_take.unwrap_or(u32::MAX),
            takes: self.takes.as_deref().map(Into::into),
            up_to_half: self.up_to_half,
            heaps: self.heaps.clone(),
            mine: 0,
            theirs: 0,
        }
    }
}
