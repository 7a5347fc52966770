//! A checked plan: all that decides which games are played, and how.
//!
//! A record's header is a serialised [`Plan`], so its fields are a stored format.

mod bot;
mod event;
mod files;
mod openings;
mod reproduce;
mod seating_map;
pub mod seeds;
mod settings;
mod shard;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

pub use bot::{Admission, Bot, BotSource, Sweep, Word};
pub use event::{Absence, Event, Seating};
pub use files::{is_library_file, library_file};
pub use openings::{OpeningBook, Openings};
pub use seating_map::SeatingMap;
use serde::{Deserialize, Serialize};
pub use settings::GameSettings;
pub use shard::Shard;

use crate::players::Fault;

pub const DEFAULT_MOVE_TIME_MS: u32 = 1000;
pub const MAX_BOTS: usize = 1000;
/// For each two bots.
pub const MAX_GAMES: u64 = 1_000_000_000_000;
/// Seeds stay below 2^53, so that JavaScript reads them exactly.
pub const MAX_SEED: u64 = (1 << 53) - 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub seed: u64,
    #[serde(flatten)]
    pub limits: Limits,
    pub bots: Vec<Bot>,
    pub events: Vec<Event>,
    /// Why bots could not start, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub failures: BTreeMap<String, Fault>,
}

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

impl Plan {
    /// The bot of this name, which an event of the plan has given.
    pub fn bot(&self, name: &str) -> &Bot {
        self.bots.iter().find(|bot| bot.name == name).expect("events name only the plan's bots")
    }

    /// Checks what the configuration ensures, for a plan that came from a file.
    pub fn validate(&self) -> Result<(), String> {
        let bots: BTreeSet<&String> = self.bots.iter().map(|bot| &bot.name).collect();
        let events: BTreeSet<&String> = self.events.iter().map(|event| &event.name).collect();
        if bots.len() > MAX_BOTS || bots.len() < self.bots.len() || events.len() < self.events.len()
        {
            return Err("its names repeat, or it has too many bots".into());
        }
        let sound = |event: &Event| {
            event.bots.is_sorted_by(|a, b| a < b)
                && event.bots.iter().all(|name| bots.contains(name))
                && event.runners.is_sorted()
                && (event.gauntlet.is_none()
                    || (0..event.bots.len()).any(|bot| event.is_runner(bot)))
                && (2..=2 * MAX_GAMES).contains(&event.games)
                && event.games.is_multiple_of(2)
                && event.openings != Openings::List(Vec::new())
        };
        match self.events.iter().find(|event| !sound(event)) {
            Some(event) => Err(format!("the bots or games of {} make no sense", event.label())),
            None => Ok(()),
        }
    }
}
