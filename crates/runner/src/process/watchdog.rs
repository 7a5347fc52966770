//! Enforces a process's time and memory limits while the referee waits for it.

use std::time::{Duration, Instant};

use bytesize::ByteSize;
use ishitori_analysis::asking::{Fault, FaultKind, Stop};

use super::state::BotState;
use crate::sys::Activity;
use crate::sys::Wake;
use crate::sys::pipes::SLACK;
use crate::sys::signals;

/// How often a waiting referee checks the process.
pub const TICK: Duration = Duration::from_millis(10);
/// A memory check that takes longer than this is assumed to have been delayed by something else.
const LONGEST_CHECK: Duration = Duration::from_millis(200);

/// What the watchdog and a session need of a process.
pub trait Child {
    fn has_exited(&self) -> bool;
    fn has_closed_input(&self) -> bool;
    /// The memory limit, if the process has exceeded it.
    fn exceeded_memory(&mut self) -> Option<u64>;
    fn activity(&self) -> Activity;
    /// Waits for at most `longest`.
    fn wait(&mut self, wake: Wake, longest: Duration) -> Result<(), Stop>;
    /// The fault of a process that has exited, or has closed its output.
    fn crash(&mut self) -> Fault;
    /// Waits briefly for the process to go back to waiting for input, and returns whether it did.
    /// If it dies first, that is a fault.
    fn settle(&mut self) -> Result<bool, Stop>;
    /// What it has printed since this was last called.
    fn take_printed(&mut self) -> anyhow::Result<String>;
    /// Tells the process to exit, without waiting for that.
    fn hang_up(&mut self);
}

/// The state of a process after a poll that did not bring all the expected output.
pub enum Pending {
    /// Its output has ended.
    Closed,
    Waiting {
        /// Whether an answer arrived, which resets the move clock.
        answered: bool,
        wake: Wake,
    },
}

/// Enforces a time limit from one answer to the next.
///
/// An exit or a timeout is detected before a poll, and counts only if that poll brings no answer.
/// The clock counts only the waits that the referee requested, and its memory checks. So the bot is
/// not charged while the referee is suspended or starved of CPU, or while the bot waits for a core.
pub struct Watchdog<'a> {
    pub limit: Duration,
    state: &'a BotState,
    clock: MoveClock,
    /// When the clock was last advanced. `None` before the first wait.
    advanced: Option<Instant>,
    had_exited: bool,
}

impl<'a> Watchdog<'a> {
    pub fn new(limit: Duration, state: &'a BotState) -> Watchdog<'a> {
        Watchdog { limit, state, clock: MoveClock::default(), advanced: None, had_exited: false }
    }

    /// Waits until the next poll is due. Fails if the process has died or exceeded a limit.
    pub fn wait(&mut self, child: &mut dyn Child, pending: Pending) -> Result<(), Stop> {
        signals::check()?;
        let Pending::Waiting { answered, wake } = pending else { return Err(child.crash().into()) };
        let polled = Instant::now();
        if let Some(most) = child.exceeded_memory() {
            let detail = format!("it used more than {} of memory", ByteSize(most));
            let fault = Fault::new(FaultKind::Memory, detail);
            return Err(fault.hint("use less").or_for_teacher("raise --memory").into());
        }
        // The bot went on thinking while its memory was checked.
        let checking = polled.elapsed().min(LONGEST_CHECK);
        let since = match self.advanced.filter(|_| !answered) {
            Some(_) if self.had_exited => return Err(child.crash().into()),
            Some(_) if self.clock.is_past(self.limit) => return Err(self.silence(child).into()),
            Some(advanced) => advanced,
            None => {
                self.clock = MoveClock::default();
                polled
            }
        };
        let longest = TICK.min(self.limit / 4);
        child.wait(wake, longest)?;
        let now = Instant::now();
        self.advanced = Some(now);
        self.had_exited = since != polled && child.has_exited();
        let passed = (now - since).min(checking + longest + SLACK);
        let held_up = self.clock.advance(passed, || child.activity());
        if !held_up.is_zero() {
            self.state.add_time_held_up(held_up);
        }
        Ok(())
    }

    /// The fault of a process that has not answered within the limit.
    fn silence(&self, child: &dyn Child) -> Fault {
        if child.has_closed_input() {
            return Fault::new(FaultKind::Crash, "it closed its input");
        }
        let limit = humantime::format_duration(self.limit);
        Fault::new(FaultKind::Timeout, format!("it gave no answer within {limit}"))
    }
}

/// Time is charged in full up to this point, so that quick answers need no query of the process's
/// CPU usage.
const FIRST_LOOK: Duration = Duration::from_millis(10);
/// Even a bot that never gets a core times out after this multiple of its time limit.
const MOST_DELAY: u32 = 100;

/// Counts the time in which a bot runs or sleeps, but not that in which it waits for a core.
#[derive(Default)]
struct MoveClock {
    charged: Duration,
    held_up: Duration,
    /// The bot's CPU time at the last sample.
    cpu_time: Option<Duration>,
    /// CPU time that the bot has used but not yet been charged. The system reports it in ticks.
    uncharged_cpu_time: Duration,
}

impl MoveClock {
    /// Adds elapsed time, and returns the part of it that the bot spent waiting for a core.
    fn advance(&mut self, passed: Duration, look: impl FnOnce() -> Activity) -> Duration {
        let mut charge = passed;
        if self.charged >= FIRST_LOOK {
            let Activity { is_runnable, cpu_time } = look();
            let before = self.cpu_time.replace(cpu_time).unwrap_or(cpu_time);
            self.uncharged_cpu_time += cpu_time.saturating_sub(before);
            if is_runnable {
                charge = charge.min(self.uncharged_cpu_time);
            }
            self.uncharged_cpu_time = self.uncharged_cpu_time.saturating_sub(charge);
        }
        self.charged += charge;
        self.held_up += passed - charge;
        passed - charge
    }

    fn is_past(&self, limit: Duration) -> bool {
        self.charged > limit || self.held_up > limit * MOST_DELAY
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEP: Duration = Duration::from_millis(10);

    /// The wall-clock seconds until a one-second limit expires, for a bot that gets `cores` cores.
    fn seconds_allowed(is_runnable: bool, cores: f64) -> f64 {
        let mut clock = MoveClock::default();
        let steps = (1..).take_while(|&step| {
            let cpu_time = STEP * (f64::from(step) * cores) as u32;
            clock.advance(STEP, || Activity { is_runnable, cpu_time });
            !clock.is_past(Duration::from_secs(1))
        });
        steps.count() as f64 / 100.0
    }

    #[test]
    fn only_waiting_for_a_core_is_free() {
        for (is_runnable, cores, expected) in [
            (true, 1.0, 1.0),
            (true, 4.0, 1.0),
            (false, 0.0, 1.0),
            (true, 0.125, 8.0),
            (true, 0.0, 100.0),
        ] {
            let allowed = seconds_allowed(is_runnable, cores);
            assert!((allowed - expected).abs() < 0.05, "{allowed} s with {cores} cores");
        }
    }
}
