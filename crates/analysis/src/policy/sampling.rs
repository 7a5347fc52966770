//! How often, and with which seeds and last moves, a bot is asked about each position.

use std::time::Duration;

use ishitori_core::{Move, Position, Takes};
use serde::{Deserialize, Serialize};

use crate::plan::{GameSettings, seeds};

/// XORed into the seed, so that last moves are chosen independently of the samples' seeds.
const LAST_MOVE_STREAM: u64 = u64::from_be_bytes(*b"lastmove");

#[derive(Clone, Copy)]
pub struct Sampling {
    /// Seeds for each position.
    pub samples: u16,
    /// Whether every seed is asked, even where the bot is seen to use no randomness.
    pub is_exhaustive: bool,
    pub seed: u64,
    /// Sampling also stops once the bot has run out of time or memory at more won positions than
    /// this.
    pub most_hangs: Option<u64>,
    pub time_budget: TimeBudget,
    /// The most stones in a position that a map will show. Every fault there keeps its reason.
    pub mapped_stones: u32,
}

/// The total time that one bot gets for all its questions under one set of rules.
#[derive(Clone, Copy)]
pub enum TimeBudget {
    Unlimited,
    Fixed(Duration),
    /// Enough to use the full move time at every position, for up to 500 positions.
    ByGame,
}

impl TimeBudget {
    /// The budget for a bot that is asked about this number of `positions`.
    pub fn in_game(self, settings: &GameSettings, positions: u64) -> Option<Duration> {
        match self {
            TimeBudget::Unlimited => None,
            TimeBudget::Fixed(time) => Some(time),
            TimeBudget::ByGame => {
                // The extra 100 moves cover start-up and repeated questions.
                let ms = u64::from(settings.move_time_ms) * (positions.min(500) + 100);
                Some(Duration::from_secs(60 * ms.div_ceil(60_000).max(2)))
            }
        }
    }
}

impl From<Option<Duration>> for TimeBudget {
    fn from(time: Option<Duration>) -> TimeBudget {
        time.map_or(TimeBudget::Unlimited, TimeBudget::Fixed)
    }
}

impl Sampling {
    pub const DEFAULT: Sampling = Sampling {
        samples: 16,
        is_exhaustive: false,
        seed: 0,
        most_hangs: None,
        time_budget: TimeBudget::Unlimited,
        mapped_stones: 0,
    };

    pub(super) fn is_mapped(self, position: &impl Position) -> bool {
        position.heaps().iter().copied().map(u64::from).sum::<u64>() <= self.mapped_stones.into()
    }

    pub(crate) fn seed(self, rank: usize, sample: u16) -> u64 {
        seeds::for_move(seeds::nth(self.seed, rank as u64), sample.into())
    }

    /// The last move of one sample, out of those that can lead to its position.
    ///
    /// Successive samples cycle through the `candidates` in even steps, from a random offset. So if
    /// there are no more candidates than samples, every candidate is used.
    pub(crate) fn last_move(self, rank: usize, sample: u16, candidates: &[Takes]) -> Option<Move> {
        let total: u64 = candidates.iter().map(|takes| u64::from(takes.count())).sum();
        let first = seeds::nth(self.seed ^ LAST_MOVE_STREAM, rank as u64).checked_rem(total)?;
        let samples = u64::from(self.samples.max(Sampling::DEFAULT.samples));
        let ahead = u64::from(sample) * total.max(samples) / samples;
        let mut index = (first + ahead) % total;
        for takes in candidates {
            match index.checked_sub(takes.count().into()) {
                Some(rest) => index = rest,
                None => return Some(Move { heap: takes.heap, take: takes.min + index as u32 }),
            }
        }
        unreachable!("the index is below the number of candidates")
    }
}

/// How a figure was obtained. A figure that combines two methods gets the one that is listed later.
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
    strum::Display,
    Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    /// From games.
    #[default]
    Played,
    /// From known probabilities: those of a built-in, or those that a bot has stated.
    Exact,
    /// From a few answers at each position.
    Sampled,
    /// From answers at a random sample of positions.
    Spot,
}
