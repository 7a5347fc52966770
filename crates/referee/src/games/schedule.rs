//! Which games to play next, and how many at once.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use ishitori_core::Seat;

use crate::plan::Seating;
use crate::tally::Clock;

/// How long a bot should think in one batch: short enough for progress to show, for
/// jobs to share the work evenly and for an interruption to lose little.
const BATCH_SECONDS: f64 = 0.05;
/// Between built-ins, a batch should stay in the processor's cache.
const WIDEST_IN_PROCESS: u64 = 1024;
/// With a bot's process, it should outweigh the cost of waking that.
const WIDEST: u64 = 8192;

pub struct Schedule {
    /// Each block is played out before the next. Within one, seatings take turns,
    /// so that a run cut short has seen them all.
    blocks: VecDeque<VecDeque<(Seating, Range<u64>)>>,
    bots: Vec<Pace>,
}

struct Pace {
    has_process: bool,
    /// The games of its next batch.
    width: u64,
}

impl Schedule {
    /// `has_process` is for each bot; `room` is how many of those fit in the pool
    /// with a process for every job.
    pub fn new(
        work: impl Iterator<Item = (Seating, Range<u64>)>,
        has_process: &[bool],
        room: usize,
    ) -> Schedule {
        let processes = has_process.iter().filter(|&&has| has).count();
        // A block pairs two groups of bots, so each may take half the room.
        let group_size = if processes <= room { usize::MAX } else { (room / 2).max(1) };
        let mut ranks = 0..;
        let groups: Vec<Option<usize>> = has_process
            .iter()
            .map(|&has| has.then(|| ranks.next().unwrap_or(0) / group_size))
            .collect();
        let mut blocks: BTreeMap<_, VecDeque<_>> = BTreeMap::new();
        for (seating, rounds) in work {
            let (a, b) = (groups[seating.first], groups[seating.second]);
            let (a, b) = (a.or(b).unwrap_or(0), b.or(a).unwrap_or(0));
            blocks.entry((a.min(b), a.max(b))).or_default().push_back((seating, rounds));
        }
        Schedule {
            blocks: blocks.into_values().collect(),
            bots: has_process.iter().map(|&has_process| Pace { has_process, width: 1 }).collect(),
        }
    }

    /// How many games are left.
    pub fn games(&self) -> u64 {
        let each = self.blocks.iter().flatten().map(|(_, rounds)| rounds.end - rounds.start);
        each.fold(0, u64::saturating_add)
    }

    /// The next batch.
    pub fn next(&mut self) -> Option<(Seating, Range<u64>)> {
        while self.blocks.front()?.is_empty() {
            self.blocks.pop_front();
        }
        let block = self.blocks.front_mut()?;
        let (seating, rounds) = block.pop_front()?;
        let [a, b] = Seat::BOTH.map(|seat| &self.bots[seating.bot(seat)]);
        let widest = if a.has_process || b.has_process { WIDEST } else { WIDEST_IN_PROCESS };
        let end = rounds.end.min(rounds.start + a.width.min(b.width).min(widest));
        if end < rounds.end {
            block.push_back((seating, end..rounds.end));
        }
        Some((seating, rounds.start..end))
    }

    /// Learns from a batch of `games`: batches grow only while answers come quickly.
    pub fn observe(&mut self, bot: usize, games: u64, clock: Clock) {
        let width = &mut self.bots[bot].width;
        if clock.moves > 0 {
            let affordable = (games as f64 * BATCH_SECONDS / clock.seconds) as u64;
            *width = affordable.clamp(1, (*width).max(2 * games));
        }
    }

    /// Drops the games of a bot that is disqualified.
    pub fn withdraw(&mut self, bot: usize) {
        for block in &mut self.blocks {
            block.retain(|(seating, _)| seating.first != bot && seating.second != bot);
        }
    }

    /// Drops all games.
    pub fn close(&mut self) {
        self.blocks.clear();
    }
}
