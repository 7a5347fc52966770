//! A board on which the reader plays against a bot's answers.
//!
//! It holds all moves as data, so that the page needs to know no rules and no theory.

use ishitori_core::{Move, Takes};

pub struct Board {
    /// The rules, and where games begin if that is not the start.
    pub notes: Vec<String>,
    pub heap_names: Vec<String>,
    /// The numbers of the position at which games begin.
    pub opening: Vec<u32>,
    /// Every legal move from one of these positions leads to another of them, or ends the game.
    pub positions: Vec<BoardPosition>,
    /// The numbers of the finished positions that the player to move has won.
    pub won_ends: Vec<Vec<u32>>,
    pub line: Option<BoardLine>,
}

pub struct BoardPosition {
    /// The heaps and then, if the game counts them, the holdings of the mover and of the other.
    pub numbers: Vec<u32>,
    pub legal: Vec<Takes>,
    /// What a hint shows.
    pub winning: Vec<Takes>,
    /// The bot's moves as ranges, each with the weight of a single take in that range.
    pub answers: Vec<(Takes, u64)>,
    /// The weight of all the bot's answers, forfeits included.
    pub total: u64,
    /// The message to show when the bot forfeits here.
    pub forfeit: Option<String>,
}

/// A whole game that the bot loses. It may pass through positions that the board lacks.
pub struct BoardLine {
    pub opening: Vec<u32>,
    pub bot_starts: bool,
    pub moves: Vec<Move>,
    /// The message to show after `moves`, if the bot then forfeits.
    pub forfeit: Option<String>,
}
