//! The entries of a record, with names resolved to indices.

use ishitori_analysis::games::{GameLog, Incident, Score};
use ishitori_analysis::plan::Seating;
use ishitori_analysis::report::Clock;

pub enum RecordEntry<G> {
    Game(G),
    Timing(Timing),
}

/// Time that a bot has spent in an event.
pub struct Timing {
    pub event: usize,
    pub bot: usize,
    pub clock: Clock,
}

/// What identifies a game within a plan.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GameKey {
    pub event: usize,
    pub seating: Seating,
    pub number: u64,
}

#[derive(Clone)]
pub struct RecordedGame {
    pub event: usize,
    pub seating: Seating,
    pub log: GameLog,
    pub incident: Option<Box<Incident>>,
}

impl RecordedGame {
    pub fn key(&self) -> GameKey {
        GameKey { event: self.event, seating: self.seating, number: self.log.number }
    }

    pub fn round(&self) -> u64 {
        self.log.number / 2
    }

    /// A hash that differs between copies of a game that went differently.
    pub fn digest(&self) -> u64 {
        Score::mix(self.log.score.hash, self.log.score.forfeit.map_or(0, |kind| 1 + kind as u64))
    }
}
