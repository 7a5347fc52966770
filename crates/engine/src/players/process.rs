//! Watching over a bot's process without ever being blocked by it.

use std::io::{self, PipeReader};
use std::os::fd::OwnedFd;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::pipes::{Pipes, read};
use super::{Fault, FaultKind, Launcher, Stop};
use crate::os::children::{self, Exit, Group};
use crate::os::signals;

/// How often the process is checked for its exit and its memory.
const TICK: Duration = Duration::from_millis(10);
/// How much longer than asked a wait may take and still be charged to the bot.
const SLACK: Duration = Duration::from_millis(1);
/// How long a process has to exit by itself, once either side has hung up.
const GRACE: Duration = Duration::from_millis(250);
const TAIL_BYTES: usize = 2000;
const TAIL_LINES: usize = 8;

/// What one look at the pipes found.
pub enum PipeState<T> {
    Done(T),
    /// The bot's output has ended.
    Closed,
    Waiting {
        /// An answer came, so the clock starts again.
        answered: bool,
        wake: Wake,
    },
}

/// When to look at the pipes again.
#[derive(Clone, Copy)]
pub enum Wake {
    OnOutput,
    OnOutputOrRoom,
    /// Waking us for every line would slow the bot down.
    After(Duration),
}

pub struct Process {
    group: Group,
    pipes: Pipes,
    errors: Option<OwnedFd>,
    tail: Vec<u8>,
    pub launcher: Arc<Launcher>,
    memory: Option<u64>,
    checked: Instant,
    /// Until when it may go on, once we have hung up.
    deadline: Option<Instant>,
}

impl Process {
    /// Starts a command whose far ends of `pipes` and `errors` are set up.
    pub fn spawn(
        command: Command,
        passed: Vec<OwnedFd>,
        pipes: Pipes,
        errors: PipeReader,
        launcher: Arc<Launcher>,
        memory: Option<u64>,
    ) -> io::Result<Process> {
        let errors = OwnedFd::from(errors);
        for end in pipes.input.iter().chain([&pipes.output, &errors]) {
            rustix::io::ioctl_fionbio(end, true)?;
        }
        Ok(Process {
            group: Group::spawn(command, passed)?,
            pipes,
            errors: Some(errors),
            tail: Vec::new(),
            launcher,
            memory,
            checked: Instant::now(),
            deadline: None,
        })
    }

    /// Calls `look` until it is done, allowing `limit` from one answer to the next.
    ///
    /// Each verdict is reached *before* a look and pronounced only if that look
    /// finds no answer. The clock counts only the waits that we asked for, so time
    /// in which the referee was stopped or starved is free.
    pub fn supervise<T>(
        &mut self,
        limit: Duration,
        mut look: impl FnMut(&mut Pipes) -> Result<PipeState<T>, Stop>,
    ) -> Result<T, Stop> {
        let (mut used, mut asked, mut since) = (Duration::ZERO, Duration::ZERO, None);
        loop {
            signals::check()?;
            let now = Instant::now();
            if let Some(since) = since.replace(now) {
                used += (now - since).min(asked + SLACK);
            }
            let due = now - self.checked >= TICK;
            let exited = due && self.group.exit().is_some();
            let exceeded = self.memory.filter(|&most| due && self.group.exceeds(most));
            if due {
                self.checked = now;
                children::reap_orphans();
            }
            let (answered, wake) = match look(&mut self.pipes)? {
                PipeState::Done(value) => return Ok(value),
                PipeState::Closed => return Err(self.crash()),
                PipeState::Waiting { answered, wake } => (answered, wake),
            };
            if let Some(most) = exceeded {
                let detail = format!("it used more than {} of memory", ByteSize(most));
                return Err(Fault::new(FaultKind::Memory, detail)
                    .hint("use less, or raise --memory")
                    .into());
            } else if answered || asked.is_zero() {
                (used, since) = (Duration::ZERO, Some(Instant::now()));
            } else if exited {
                return Err(self.crash());
            } else if used > limit {
                let detail =
                    format!("it gave no answer within {}", humantime::format_duration(limit));
                return Err(match self.pipes.input {
                    Some(_) => Fault::new(FaultKind::Timeout, detail).into(),
                    None => Fault::new(FaultKind::Crash, "it closed its input").into(),
                });
            }
            asked = TICK.min(limit / 4);
            self.wait(wake, asked)?;
        }
    }

    /// Waits for at most `longest`, and meanwhile takes in standard error.
    fn wait(&mut self, wake: Wake, longest: Duration) -> Result<(), Stop> {
        let Pipes { input, output } = &self.pipes;
        let (output, input, span) = match wake {
            Wake::OnOutput => (Some(output), None, longest),
            Wake::OnOutputOrRoom => (Some(output), input.as_ref(), longest),
            Wake::After(span) => (None, None, span.min(longest)),
        };
        let wanted = [
            (self.errors.as_ref(), PollFlags::IN),
            (output, PollFlags::IN),
            (input, PollFlags::OUT),
        ];
        let mut ends: Vec<PollFd> =
            wanted.into_iter().filter_map(|(end, flags)| Some(PollFd::new(end?, flags))).collect();
        match poll(&mut ends, Timespec::try_from(span).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        if self.errors.is_some() && !ends[0].revents().is_empty() {
            self.read_errors()?;
        }
        Ok(())
    }

    fn read_errors(&mut self) -> Result<(), Stop> {
        let Some(errors) = &self.errors else { return Ok(()) };
        let old = self.tail.len();
        if !read(errors, &mut self.tail)? {
            self.errors = None;
        }
        if self.tail.len() > old {
            self.launcher
                .log
                .iter()
                .try_for_each(|log| log.write(&self.tail[old..]))
                .map_err(Stop::Halt)?;
            self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
        }
        Ok(())
    }

    /// The last lines of its standard error.
    pub fn stderr(&mut self) -> Result<String, Stop> {
        self.read_errors()?;
        let tail = String::from_utf8_lossy(&self.tail);
        let lines: Vec<&str> = tail.trim_end().trim_start_matches('\n').lines().collect();
        Ok(lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n"))
    }

    pub fn await_exit(&mut self, deadline: Instant) -> Option<Exit> {
        loop {
            let exit = self.group.exit();
            if exit.is_some() || Instant::now() >= deadline || signals::check().is_err() {
                return exit;
            }
            self.wait(Wake::After(Duration::from_micros(200)), TICK).ok()?;
        }
    }

    fn crash(&mut self) -> Stop {
        let exit = self.await_exit(Instant::now() + GRACE);
        if exit.is_some_and(Exit::was_requested) {
            // A scheduler signals every process of a job, and our turn may be yet to come.
            signals::wait(GRACE);
        }
        let what = exit.map_or("closed its output".into(), |exit| exit.to_string());
        let fault = Fault::new(FaultKind::Crash, format!("it {what}"));
        match exit {
            Some(Exit::Status(0)) => {
                fault.hint("answer the line of rules, and then every request, until the input ends")
            }
            Some(Exit::Status(127)) => fault.hint(
                "status 127 means that a program or interpreter was not found; install it, and \
                 see that the script has no Windows line ends",
            ),
            _ => fault,
        }
        .into()
    }

    /// After a timeout: whether the answer was only stuck in the bot's buffer. If
    /// so, it stays away while we wait, and comes as soon as the input ends.
    pub fn answers_only_on_exit(&mut self) -> bool {
        if self.speaks_within(GRACE / 2) {
            return false;
        }
        self.pipes.input = None;
        self.speaks_within(GRACE)
    }

    fn speaks_within(&mut self, span: Duration) -> bool {
        let (deadline, mut heard) = (Instant::now() + span, Vec::new());
        while self.pipes.read(&mut heard).unwrap_or(false)
            && heard.is_empty()
            && Instant::now() < deadline
            && self.wait(Wake::OnOutput, TICK).is_ok()
        {}
        !heard.is_empty()
    }

    pub fn has_input(&self) -> bool {
        self.pipes.input.is_some()
    }

    fn close_input(&mut self) {
        self.pipes.input = None;
    }

    /// Ends its input, which tells it to exit. Dropping it then waits a moment.
    pub fn hang_up(&mut self) {
        self.close_input();
        self.deadline.get_or_insert(Instant::now() + GRACE);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(deadline) = self.deadline {
            self.await_exit(deadline);
        }
        let _ = self.read_errors();
    }
}
