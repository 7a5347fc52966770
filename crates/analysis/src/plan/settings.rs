//! The rules, openings and limits that a bot is started with.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::event::{Event, Openings};
use crate::variants::Rules;

#[derive(Clone, Serialize, Deserialize)]
pub struct GameSettings {
    pub rules: Rules,
    /// The openings of the games that score a bot, or of a duel.
    pub openings: Openings,
    pub move_time_ms: u32,
    pub limits: Limits,
}

impl GameSettings {
    pub fn of(event: &Event, limits: Limits) -> GameSettings {
        let (rules, openings) = (event.rules.clone(), event.openings.clone());
        GameSettings { rules, openings, move_time_ms: event.move_time_ms, limits }
    }

    /// An event under these settings, in which all of `bots` play each other.
    pub fn event(&self, name: String, games: u64, bots: Vec<String>) -> Event {
        let GameSettings { rules, openings, move_time_ms, .. } = self.clone();
        let (gauntlet, runners, skipped) = Default::default();
        Event { name, rules, openings, games, move_time_ms, bots, gauntlet, runners, skipped }
    }

    /// Games from the start, under the default limits.
    pub fn new(rules: Rules) -> GameSettings {
        let (move_time_ms, limits) = (DEFAULT_MOVE_TIME_MS, Limits::DEFAULT);
        GameSettings { rules, openings: Openings::Start, move_time_ms, limits }
    }
}

pub const DEFAULT_MOVE_TIME_MS: u32 = 1000;

/// The resource limits for every bot. The time limit for a move is set per event instead.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub start_time_ms: u32,
    /// The limit on resident memory, in bytes.
    pub memory: Option<u64>,
    pub max_faults: Option<u64>,
}

impl Limits {
    pub const DEFAULT: Limits =
        Limits { start_time_ms: 10_000, memory: Some(2 << 30), max_faults: Some(50) };

    /// Whether a bot that needed this many restarts is disqualified.
    pub fn disqualify(&self, restarts: u64) -> bool {
        self.max_faults.is_some_and(|most| restarts > most)
    }
}

pub fn millis(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}
