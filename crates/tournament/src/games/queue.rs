//! Which games to play next.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;

use ishitori_analysis::plan::Seating;
use ishitori_analysis::report::{EARLY_ROUNDS, Tally};
use ishitori_core::Seat;

use super::batch_sizes::BatchSizes;

type Block = VecDeque<(Seating, Range<u64>)>;

pub struct GameQueue {
    /// Each block is finished before the next begins. Within a block, seatings take turns, so that
    /// an interrupted run has games from all of them.
    blocks: VecDeque<Block>,
    /// Each bot's processes, or `None` for a built-in.
    processes: Vec<Option<Processes>>,
    /// The most processes at once.
    cap: usize,
    /// How many more processes the bots of this block may have, within the cap.
    spare: usize,
    /// For a seating, the size of the batch that its swapped seating has just played. Its own next
    /// batch gets the same size, so that both seatings play equally many games.
    owed: BTreeMap<Seating, u64>,
}

#[derive(Clone, Copy)]
struct Processes {
    granted: usize,
    busy: usize,
}

pub enum Next {
    Play(Seating, Range<u64>),
    /// Every game that is left needs a process that is busy.
    Wait,
    Done,
}

impl GameQueue {
    /// `has_process` is indexed by bot; `cap` is the maximum number of simultaneous processes.
    pub fn new(
        work: impl Iterator<Item = (Seating, Range<u64>)>,
        has_process: &[bool],
        cap: usize,
    ) -> GameQueue {
        let processes =
            has_process.iter().map(|&has| has.then_some(Processes { granted: 0, busy: 0 }));
        let mut queue = GameQueue {
            blocks: into_blocks(work, has_process, cap),
            processes: processes.collect(),
            cap,
            spare: 0,
            owed: BTreeMap::new(),
        };
        queue.open_block();
        queue
    }

    /// Grants a process to each bot of the first block.
    fn open_block(&mut self) {
        let seatings = self.blocks.front().into_iter().flatten();
        let bots: BTreeSet<usize> =
            seatings.flat_map(|(seating, _)| [seating.first, seating.second]).collect();
        self.spare = self.cap;
        for bot in bots {
            if let Some(processes) = &mut self.processes[bot] {
                processes.granted = processes.busy.max(1);
                self.spare = self.spare.saturating_sub(processes.granted);
            }
        }
    }

    /// How many games are left.
    pub fn games(&self) -> u64 {
        let each = self.blocks.iter().flatten().map(|(_, rounds)| rounds.end - rounds.start);
        each.fold(0, u64::saturating_add)
    }

    /// The next batch, whose processes are busy until it is [released](Self::release).
    ///
    /// A bot gets an extra process only if no game can be played otherwise, and never by evicting
    /// another bot's process, since start-up may be slow.
    pub fn next(&mut self, sizes: &BatchSizes) -> Next {
        while self.blocks.front().is_some_and(Block::is_empty) {
            self.blocks.pop_front();
            self.open_block();
        }
        let Some(block) = self.blocks.front_mut() else { return Next::Done };
        let lacking = |seating: Seating| {
            let both = Seat::BOTH.map(|seat| self.processes[seating.bot(seat)]);
            both.into_iter()
                .flatten()
                .filter(|processes| processes.busy == processes.granted)
                .count()
        };
        let found = (0..=self.spare.min(2))
            .find_map(|most| block.iter().position(|(seating, _)| lacking(*seating) <= most));
        let Some((seating, rounds)) = found.and_then(|at| block.remove(at)) else {
            return Next::Wait;
        };

        let mut has_process = false;
        self.spare -= lacking(seating);
        for seat in Seat::BOTH {
            if let Some(processes) = &mut self.processes[seating.bot(seat)] {
                processes.busy += 1;
                processes.granted = processes.granted.max(processes.busy);
                has_process = true;
            }
        }
        Next::Play(seating, self.split_off_batch(seating, rounds, sizes, has_process))
    }

    /// Takes a batch from the front of `rounds`, and queues the rest at the end of the block.
    fn split_off_batch(
        &mut self,
        seating: Seating,
        rounds: Range<u64>,
        sizes: &BatchSizes,
        has_process: bool,
    ) -> Range<u64> {
        let owed = self.owed.remove(&seating);
        let width = owed.unwrap_or_else(|| {
            sizes.width(seating, has_process).min(sizes.width(seating.swapped(), has_process))
        });
        let mut end = rounds.end.min(rounds.start + width);
        if Tally::is_early(rounds.start) {
            // Early games record more detail, so keep later games out of their batch.
            end = end.min(EARLY_ROUNDS);
        }
        if end < rounds.end {
            if owed.is_none() {
                self.owed.insert(seating.swapped(), width);
            }
            self.blocks[0].push_back((seating, end..rounds.end));
        }
        rounds.start..end
    }

    pub fn release(&mut self, seating: Seating) {
        for seat in Seat::BOTH {
            if let Some(processes) = &mut self.processes[seating.bot(seat)] {
                processes.busy -= 1;
            }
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

/// Sorts the work into blocks, each of which needs no more than `cap` processes.
fn into_blocks(
    work: impl Iterator<Item = (Seating, Range<u64>)>,
    has_process: &[bool],
    cap: usize,
) -> VecDeque<Block> {
    let fits = has_process.iter().filter(|&&has| has).count() <= cap;
    // A block pairs two groups of bots, and leaves a quarter of the cap spare.
    let group_size = if fits { usize::MAX } else { (cap * 3 / 8).max(1) };
    let mut ranks = 0..;
    let groups: Vec<Option<usize>> = has_process
        .iter()
        .map(|&has| has.then(|| ranks.next().unwrap_or(0) / group_size))
        .collect();

    let mut blocks: BTreeMap<_, Block> = BTreeMap::new();
    for (seating, rounds) in work {
        // A built-in has no group of its own, so it takes its opponent's group.
        let first = groups[seating.first].or(groups[seating.second]).unwrap_or(0);
        let second = groups[seating.second].unwrap_or(first);
        let pair_of_groups = (first.min(second), first.max(second));
        blocks.entry(pair_of_groups).or_default().push_back((seating, rounds));
    }
    blocks.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use ishitori_analysis::report::Clock;

    #[test]
    fn the_seats_keep_level_while_batches_grow() {
        let seating = Seating { first: 0, second: 1 };
        let work = [seating, seating.swapped()].map(|seating| (seating, 0..10_000));
        let mut queue = GameQueue::new(work.into_iter(), &[true, false], 2);
        let mut sizes = BatchSizes::new(vec![false; 2], 15);
        let mut batches = Vec::new();
        while let Next::Play(seating, rounds) = queue.next(&sizes) {
            sizes.observe(seating, rounds.end - rounds.start, [Clock::new(1, 1e-6); 2]);
            queue.release(seating);
            batches.push(rounds);
        }
        assert!(
            batches.len() < 40 && batches.chunks(2).all(|both| both[0] == both[1]),
            "{batches:?}"
        );
    }
}
