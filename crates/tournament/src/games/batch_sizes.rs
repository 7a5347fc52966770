//! How many games a batch has.

use std::collections::BTreeMap;

use ishitori_analysis::asking::BatchSize;
use ishitori_analysis::plan::Seating;
use ishitori_analysis::report::Clock;
use ishitori_core::Seat;

/// How many moves a batch should have at most, since a record keeps them in memory.
const BATCH_MOVES: u64 = 1 << 19;
/// The most games in a batch between built-ins, which should stay in the processor's cache.
const WIDEST_IN_PROCESS: u64 = 1024;
/// The most games in a batch with a bot's process: enough to outweigh the cost of waking it.
const WIDEST_WITH_PROCESS: u64 = 8192;
/// The most games in a batch played from move tables: enough to outweigh the cost of scheduling.
const WIDEST_BY_TABLE: u64 = 1 << 16;

pub struct BatchSizes {
    /// For each bot, whether its moves come from a move table.
    has_table: Vec<bool>,
    /// For each bot, the batch size that it can play within the target time.
    by_time: Vec<BatchSize>,
    /// The number of games that fit in [`BATCH_MOVES`] even if all have the maximum length.
    worst_case_width: u64,
    /// The number of games that fit in [`BATCH_MOVES`], for each seating with measured game
    /// lengths.
    by_length: BTreeMap<Seating, BatchSize>,
}

impl BatchSizes {
    /// No game has more moves than `stones`.
    pub fn new(has_table: Vec<bool>, stones: u64) -> BatchSizes {
        BatchSizes {
            by_time: vec![BatchSize::FIRST; has_table.len()],
            has_table,
            worst_case_width: (BATCH_MOVES / stones).max(1),
            by_length: BTreeMap::new(),
        }
    }

    /// The maximum size of the next batch. `has_process` is whether either bot runs as a process.
    pub fn width(&self, seating: Seating, has_process: bool) -> u64 {
        let [first, second] = Seat::BOTH.map(|seat| self.by_time[seating.bot(seat)].get());
        let by_length =
            self.by_length.get(&seating).map_or(self.worst_case_width, |size| size.get());
        let widest = match has_process {
            true => WIDEST_WITH_PROCESS,
            false if self.has_table[seating.first] && self.has_table[seating.second] => {
                WIDEST_BY_TABLE
            }
            false => WIDEST_IN_PROCESS,
        };
        first.min(second).min(by_length).min(widest)
    }

    /// Adjusts the sizes after a batch of `games` games. Batches grow only while they finish
    /// quickly and have few enough moves.
    pub fn observe(&mut self, seating: Seating, games: u64, clocks: [Clock; 2]) {
        for (seat, clock) in Seat::BOTH.into_iter().zip(clocks).filter(|(_, clock)| clock.moves > 0)
        {
            self.by_time[seating.bot(seat)].adjust_to_time(games, clock.seconds);
        }
        if self.worst_case_width < WIDEST_WITH_PROCESS {
            let moves = (clocks[0].moves + clocks[1].moves).max(1);
            let size =
                self.by_length.entry(seating).or_insert(BatchSize::new(self.worst_case_width));
            size.adjust(games, games * BATCH_MOVES / moves);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_games_do_not_widen_a_batch_of_long_ones() {
        let short = Seating { first: 0, second: 1 };
        let long = Seating { first: 1, second: 0 };
        let mut sizes = BatchSizes::new(vec![false; 2], 100_000);
        for _ in 0..20 {
            for (seating, length) in [(long, 50_000), (short, 1)] {
                let games = sizes.width(seating, false);
                sizes.observe(seating, games, [Clock::new(games * length, 1e-6); 2]);
            }
        }
        assert_eq!([short, long].map(|seating| sizes.width(seating, false)), [1024, 5]);
    }
}
