//! How often, and with which seeds, a bot is asked about each position.

use crate::plan::seeds;

#[derive(Clone, Copy)]
pub struct Sampling {
    /// Seeds for each position.
    pub samples: u16,
    pub seed: u64,
    /// Asking also stops after so many won positions at which a fault took long to show.
    pub most_hangs: Option<u64>,
}

impl Sampling {
    pub const DEFAULT: Sampling = Sampling { samples: 16, seed: 0, most_hangs: None };

    pub(super) fn seed(self, rank: usize, sample: usize) -> u64 {
        seeds::for_move(seeds::nth(self.seed, rank as u64), sample as u64)
    }
}
