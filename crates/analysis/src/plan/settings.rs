//! What a bot is started for.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::event::Event;
use crate::variants::AnyRules;

#[derive(Clone)]
pub struct GameSettings {
    pub rules: AnyRules,
    pub move_time_ms: u32,
    pub limits: Limits,
}

impl GameSettings {
    pub fn of(event: &Event, limits: Limits) -> GameSettings {
        GameSettings { rules: event.rules.clone(), move_time_ms: event.move_time_ms, limits }
    }
}

pub const DEFAULT_MOVE_TIME_MS: u32 = 1000;

/// What every bot is held to. The time for a move belongs to the event.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub start_time_ms: u32,
    /// Resident bytes.
    pub memory: Option<u64>,
    pub max_faults: Option<u64>,
}

impl Limits {
    pub const DEFAULT: Limits =
        Limits { start_time_ms: 10_000, memory: Some(2 << 30), max_faults: Some(50) };

    /// Whether a bot that needed this many restarts is out.
    pub fn disqualify(&self, restarts: u64) -> bool {
        self.max_faults.is_some_and(|most| restarts > most)
    }
}

pub fn millis(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}
