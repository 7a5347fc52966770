//! Dealing an event's batches to its jobs.

use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, PoisonError};

use super::pace::Pace;
use super::schedule::{Next, Schedule};
use crate::plan::{Limits, Seating};
use crate::sync::lock;
use crate::tally::Clock;

pub struct Dealer {
    limits: Limits,
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    schedule: Schedule,
    pace: Pace,
    /// By bot. They are counted as they happen, ahead of the tally.
    restarts: Vec<u64>,
}

/// A job's place with the dealer. Once a job leaves, even by an error or a panic,
/// nothing more is dealt to any.
pub struct Hand<'a>(&'a Dealer);

impl Dealer {
    /// `restarts` are those that each bot has needed already.
    pub fn new(mut schedule: Schedule, pace: Pace, restarts: Vec<u64>, limits: Limits) -> Dealer {
        let out = (0..restarts.len()).filter(|&bot| limits.disqualify(restarts[bot]));
        out.for_each(|bot| schedule.withdraw(bot));
        Dealer {
            limits,
            state: Mutex::new(State { schedule, pace, restarts }),
            changed: Condvar::new(),
        }
    }

    /// How many games are left.
    pub fn games(&self) -> u64 {
        lock(&self.state).schedule.games()
    }

    pub fn join(&self) -> Hand<'_> {
        Hand(self)
    }
}

impl Hand<'_> {
    /// Waits for the next batch, if there is one.
    pub fn take(&self) -> Option<(Seating, Range<u64>)> {
        let mut state = lock(&self.0.state);
        loop {
            let State { schedule, pace, .. } = &mut *state;
            match schedule.next(pace) {
                Next::Play(seating, rounds) => return Some((seating, rounds)),
                Next::Done => return None,
                Next::Wait => {
                    state = self.0.changed.wait(state).unwrap_or_else(PoisonError::into_inner)
                }
            }
        }
    }

    /// Tells whether the bot may play on.
    pub fn count_restart(&self, bot: usize) -> ControlFlow<()> {
        let mut state = lock(&self.0.state);
        state.restarts[bot] += 1;
        if self.0.limits.disqualify(state.restarts[bot]) {
            state.schedule.withdraw(bot);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// A batch is over, and its bots are back in the pool.
    pub fn finish(&self, seating: Seating, games: u64, clocks: [Clock; 2]) {
        let mut state = lock(&self.0.state);
        state.pace.observe(seating, games, clocks);
        state.schedule.release(seating);
        self.0.changed.notify_all();
    }
}

impl Drop for Hand<'_> {
    fn drop(&mut self) {
        lock(&self.0.state).schedule.close();
        self.0.changed.notify_all();
    }
}
