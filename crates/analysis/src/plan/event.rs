//! One event: a set of rules, and who plays whom how often.

use ishitori_core::Seat;
use serde::{Deserialize, Serialize};

use crate::text;
use crate::variants::{PositionData, Rules};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Event {
    pub name: String,
    pub rules: Rules,
    pub openings: Openings,
    /// The number of games per pair of bots, already rounded up to whole rounds.
    pub games: u64,
    pub move_time_ms: u32,
    /// The entrants, sorted by name, so that the order of entry changes nothing.
    pub bots: Vec<String>,
    pub gauntlet: Option<String>,
    /// If the gauntlet bot is a parameter sweep, the sorted names of the sweep's bots.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub runners: Vec<String>,
    pub skipped: Vec<Absence>,
}

/// A bot that is missing from an event's table, and why.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Absence {
    pub bot: String,
    pub reason: String,
}

/// Two of an event's bots, by index, in the order in which they move.
///
/// Each pair of bots numbers its games from 0. Games 2r and 2r + 1 make *round* r: one opening,
/// played from both seats. The bot that sorts first moves first in the even game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seating {
    pub first: usize,
    pub second: usize,
}

impl Seating {
    pub fn bot(self, seat: Seat) -> usize {
        [self.first, self.second][seat.index()]
    }

    pub fn swapped(self) -> Seating {
        Seating { first: self.second, second: self.first }
    }

    /// The number of this seating's game in a round.
    #[inline]
    pub fn number(self, round: u64) -> u64 {
        2 * round + u64::from(self.first > self.second)
    }
}

impl Event {
    /// The event's label in messages.
    pub fn label(&self) -> String {
        format!("event {}", text::quoted(&self.name))
    }

    /// The number of games per seating.
    pub fn rounds(&self) -> u64 {
        self.games / 2
    }

    pub fn index_of(&self, bot: &str) -> Option<usize> {
        self.bots.binary_search_by(|name| name.as_str().cmp(bot)).ok()
    }

    /// The two names of a seating, first mover first.
    pub fn names(&self, seating: Seating) -> [&str; 2] {
        Seat::BOTH.map(|seat| self.bots[seating.bot(seat)].as_str())
    }

    /// Whether a bot is a gauntlet runner, which plays against every bot that is not a runner.
    pub fn is_runner(&self, bot: usize) -> bool {
        self.gauntlet.as_ref() == Some(&self.bots[bot])
            || self.runners.binary_search(&self.bots[bot]).is_ok()
    }

    pub fn plays(&self, Seating { first, second }: Seating) -> bool {
        first != second
            && (self.gauntlet.is_none() || self.is_runner(first) != self.is_runner(second))
    }

    /// Whether game `number` belongs to `seating`, which must be one of the event's seatings.
    pub fn has_game(&self, seating: Seating, number: u64) -> bool {
        number < self.games && seating.number(number / 2) == number
    }

    /// All the event's seatings, each followed by its swapped seating.
    pub fn seatings(&self) -> impl Iterator<Item = Seating> + '_ {
        let bots = self.bots.len();
        (0..bots)
            .flat_map(move |first| (first + 1..bots).map(move |second| Seating { first, second }))
            .filter(|&seating| self.plays(seating))
            .flat_map(|seating| [seating, seating.swapped()])
    }

    /// How many opponents a bot has on average.
    pub fn opponents(&self) -> usize {
        if self.gauntlet.is_some() { 2 } else { self.bots.len().saturating_sub(1).max(1) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Openings {
    Start,
    /// Every unfinished position that can be reached, the start first.
    All,
    /// Positions drawn uniformly from all reachable unfinished ones, the same for every pairing.
    Random,
    #[serde(untagged)]
    List(Vec<PositionData>),
}
