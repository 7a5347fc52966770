//! A checked plan: all that decides which games are played, and how.
//!
//! A record's header is a serialised [`Plan`], so its fields are a stored format.

use std::collections::{BTreeMap, BTreeSet};

use ishitori_core::{Position, Value};
use ishitori_strategies::Builtin;
use serde::{Deserialize, Serialize};

use super::bot::{BotSource, BotSpec};
use super::event::{Event, Openings};
use super::scoring::Scoring;
use super::settings::Limits;
use crate::asking::Fault;
use crate::variants::{Rules, Variant, with_game};

pub const MAX_BOTS: usize = 1000;
/// The maximum number of games per pair of bots.
pub const MAX_GAMES: u64 = 1_000_000_000_000;
/// Seeds stay below 2^53, so that JavaScript reads them exactly.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// The version of the built-in bots' behaviour. In revision 1, `perfect` took as few stones as
/// allowed at every lost position.
pub const BUILTINS_REVISION: u32 = 2;

fn first_revision() -> u32 {
    1
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan<B = BotSpec> {
    pub seed: u64,
    /// Distinguishes records whose built-in bots play differently. See [`BUILTINS_REVISION`].
    #[serde(default = "first_revision")]
    pub builtins_revision: u32,
    #[serde(flatten)]
    pub limits: Limits,
    pub bots: Vec<B>,
    pub events: Vec<Event>,
    #[serde(default, skip_serializing_if = "Scoring::is_empty")]
    pub scoring: Scoring,
    /// Why bots could not start, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub failures: BTreeMap<String, Fault>,
    /// How each function bot is called, by bot name. Different events may need different calls.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub calls: BTreeMap<String, Vec<String>>,
}

impl<B> Plan<B> {
    /// The same plan with another form of its bots, such as the one that a record stores.
    pub fn with_bots<C>(self, bots: Vec<C>) -> Plan<C> {
        let Plan { seed, builtins_revision, limits, events, scoring, failures, calls, .. } = self;
        Plan { seed, builtins_revision, limits, bots, events, scoring, failures, calls }
    }
}

impl Plan {
    /// A plan without points, whose bots have not been started yet.
    pub fn new(seed: u64, limits: Limits, bots: Vec<BotSpec>, events: Vec<Event>) -> Plan {
        let (builtins_revision, (scoring, failures, calls)) =
            (BUILTINS_REVISION, Default::default());
        Plan { seed, builtins_revision, limits, bots, events, scoring, failures, calls }
    }

    /// Whether a bot plays in any event.
    pub fn is_playing(&self, bot: &str) -> bool {
        self.events.iter().any(|event| event.index_of(bot).is_some())
    }

    /// Whether `bot` plays `event` differently under this plan and under `other`, because a
    /// built-in changed between their revisions.
    pub fn builtin_differs(&self, other: &Plan, event: &Event, bot: &BotSpec) -> bool {
        self.builtins_revision != other.builtins_revision
            && bot.source == BotSource::Builtin(Builtin::Perfect.name().into())
            && event.index_of(&bot.name).is_some()
            && with_game!(&event.rules, |game| has_a_choice_in_a_lost_heap(game, event))
    }

    /// Sets every bot's start-up RNG seed to the plan's seed.
    pub fn seed_bots(&mut self) {
        for bot in &mut self.bots {
            bot.start_seed = self.seed;
        }
    }

    /// Looks up a bot by a name taken from one of the plan's events. Panics on an unknown name.
    pub fn bot(&self, name: &str) -> &BotSpec {
        self.bots.iter().find(|bot| bot.name == name).expect("events name only the plan's bots")
    }

    /// Checks that a plan read from a file has the invariants that the configuration code ensures.
    pub fn validate(&self) -> Result<(), String> {
        let bots: BTreeSet<&String> = self.bots.iter().map(|bot| &bot.name).collect();
        let events: BTreeSet<&String> = self.events.iter().map(|event| &event.name).collect();
        if bots.len() > MAX_BOTS || bots.len() < self.bots.len() || events.len() < self.events.len()
        {
            return Err("its names repeat, or it has too many bots".into());
        }
        if !self.scoring.points.values().all(|points| points.is_normal() && *points > 0.0) {
            return Err("its points make no sense".into());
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

/// Whether an event's games can reach a lost position that has several legal moves, all in one
/// heap. Also returns true if that cannot be ruled out.
fn has_a_choice_in_a_lost_heap<G: Variant>(game: &G, event: &Event) -> bool {
    let is_one = |position: &G::Position| {
        let heaps = position.heaps().iter().filter(|&&held| held >= game.smallest_take());
        heaps.count() == 1
            && game.value(position) == Value::Loss
            && game.legal_moves(position).nth(1).is_some()
    };
    let is_uncapped = game.max_take().is_none() && matches!(event.rules, Rules::Nim(_));
    // A listed opening may lie beyond the positions that the start leads to.
    let Some(space) = game.space().ok().filter(|_| !matches!(event.openings, Openings::List(_)))
    else {
        return !is_uncapped;
    };
    let mut position = game.start();
    !is_uncapped
        && (0..space.count()).any(|rank| {
            space.load(rank, &mut position);
            is_one(&position)
        })
}
