//! A checked plan: all that decides which games are played, and how.
//!
//! A record's header is a serialised [`Plan`], so its fields are a stored format.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::bot::Bot;
use super::event::Event;
use super::openings::Openings;
use super::settings::Limits;
use crate::asking::Fault;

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

impl Plan {
    /// Has its bots draw their chance at start-up from its seed.
    pub fn seed_bots(&mut self) {
        for bot in &mut self.bots {
            bot.start_seed = self.seed;
        }
    }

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
