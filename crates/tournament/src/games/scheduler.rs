//! Distributes an event's batches among its jobs.

use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, PoisonError};

use ishitori_analysis::plan::{Limits, Seating};
use ishitori_analysis::report::Clock;
use ishitori_runner::sys::threads::lock;

use super::batch_sizes::BatchSizes;
use super::queue::{GameQueue, Next};

pub struct Scheduler {
    limits: Limits,
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    queue: GameQueue,
    sizes: BatchSizes,
    /// Each bot's restarts. They are counted as they happen, ahead of the tally.
    restarts: Vec<u64>,
}

/// A job's handle to the scheduler. Dropping any worker, even after an error or a panic, closes the
/// queue for all jobs.
pub struct Worker<'a> {
    scheduler: &'a Scheduler,
}

impl Scheduler {
    /// `restarts` is the number of restarts that each bot has already needed.
    pub fn new(
        mut queue: GameQueue,
        sizes: BatchSizes,
        restarts: Vec<u64>,
        limits: Limits,
    ) -> Scheduler {
        for (bot, &count) in restarts.iter().enumerate() {
            if limits.disqualify(count) {
                queue.withdraw(bot);
            }
        }
        Scheduler {
            limits,
            state: Mutex::new(State { queue, sizes, restarts }),
            changed: Condvar::new(),
        }
    }

    /// How many games are left.
    pub fn games(&self) -> u64 {
        lock(&self.state).queue.games()
    }

    pub fn join(&self) -> Worker<'_> {
        Worker { scheduler: self }
    }
}

impl Worker<'_> {
    /// Waits for the next batch, if there is one.
    pub fn take(&self) -> Option<(Seating, Range<u64>)> {
        let mut state = lock(&self.scheduler.state);
        loop {
            let State { queue, sizes, .. } = &mut *state;
            match queue.next(sizes) {
                Next::Play(seating, rounds) => return Some((seating, rounds)),
                Next::Done => return None,
                Next::Wait => {
                    state =
                        self.scheduler.changed.wait(state).unwrap_or_else(PoisonError::into_inner)
                }
            }
        }
    }

    /// Counts a restart, and returns `Break` if the bot is now disqualified.
    pub fn count_restart(&self, bot: usize) -> ControlFlow<()> {
        let mut state = lock(&self.scheduler.state);
        state.restarts[bot] += 1;
        if self.scheduler.limits.disqualify(state.restarts[bot]) {
            state.queue.withdraw(bot);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Reports that a batch is over. Its bots must be back in the pool.
    pub fn finish(&self, seating: Seating, games: u64, clocks: [Clock; 2]) {
        let mut state = lock(&self.scheduler.state);
        state.sizes.observe(seating, games, clocks);
        state.queue.release(seating);
        self.scheduler.changed.notify_all();
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        lock(&self.scheduler.state).queue.close();
        self.scheduler.changed.notify_all();
    }
}
