//! How often, and with which seeds and last moves, a bot is asked about each position.

use std::time::Duration;

use ishitori_core::{Move, Position, Takes};

use crate::plan::seeds;

/// Sets the stream of last moves apart from that of the seeds.
const LAST_MOVE_STREAM: u64 = u64::from_be_bytes(*b"lastmove");

#[derive(Clone, Copy)]
pub struct Sampling {
    /// Seeds for each position.
    pub samples: u16,
    /// Whether all of them are asked even where the bot is seen to draw no chance.
    pub is_exhaustive: bool,
    pub seed: u64,
    /// Asking also stops after so many won positions at which a fault took long to show.
    pub most_hangs: Option<u64>,
    /// Asking also stops after this time.
    pub time_budget: Option<Duration>,
    /// The most stones in a position that a map will show. Every fault there keeps its reason.
    pub mapped_stones: u32,
}

impl Sampling {
    pub const DEFAULT: Sampling = Sampling {
        samples: 16,
        is_exhaustive: false,
        seed: 0,
        most_hangs: None,
        time_budget: None,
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
    /// The samples go round the `candidates` from a drawn one, in even steps. So if there are no
    /// more candidates than samples, each comes up.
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
