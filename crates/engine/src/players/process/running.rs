//! Watching over a bot's process without ever being blocked by it.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use ishitori_analysis::asking::{Fault, FaultKind, Stop};

use super::owner::Owner;
use super::tail::Tail;
use crate::os::children::{self, Exit, Group};
use crate::os::pipes::{Pipes, Wake};
use crate::os::scratch::Scratch;
use crate::os::signals;
use crate::os::usage::MemoryWatch;

/// How often the process is checked for its exit and its memory.
const TICK: Duration = Duration::from_millis(10);
/// How much longer than asked a wait may take and still be charged to the bot.
const SLACK: Duration = Duration::from_millis(1);
/// A look at its memory that takes longer than this was held up by something else.
const LONGEST_WATCH: Duration = Duration::from_millis(200);
/// How long an idle process has to exit, once it has closed its output.
const GRACE: Duration = Duration::from_millis(250);
/// How long it has to save its work, once its input has ended.
const TIME_TO_EXIT: Duration = Duration::from_secs(3);
/// How long a program may stay busy after its last answer, before we stop waiting to see
/// whether it dies.
const TIME_TO_SETTLE: Duration = Duration::from_millis(100);

/// The topic of the warning about a bot that does not exit.
const LINGERS: &str = "lingers";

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

pub struct Process {
    group: Group,
    /// It is removed once the group has ended.
    scratch: Option<Scratch>,
    pub pipes: Pipes,
    tail: Tail,
    pub owner: Arc<Owner>,
    memory: Option<MemoryWatch>,
    /// When it was last checked for its exit and its memory.
    checked: Instant,
    /// Until when it may go on, once we have hung up.
    deadline: Option<Instant>,
}

/// What a periodic check of a process has found.
#[derive(Default)]
struct Health {
    has_exited: bool,
    /// The limit on its memory, if it is past that.
    exceeded_memory: Option<u64>,
}

impl Process {
    /// Takes charge of a group that has just been started. `memory` is its limit, in bytes.
    pub fn new(
        owner: &Arc<Owner>,
        group: Group,
        pipes: Pipes,
        scratch: Option<Scratch>,
        memory: Option<u64>,
    ) -> Process {
        Process {
            group,
            scratch,
            pipes,
            tail: Tail::default(),
            owner: owner.clone(),
            memory: memory.map(MemoryWatch::new),
            checked: Instant::now(),
            deadline: None,
        }
    }

    /// The private folder that was made for it, if one was.
    pub fn scratch(&self) -> Option<&Path> {
        self.scratch.as_ref().map(Scratch::path)
    }

    /// Calls `look` until it is done, allowing `limit` from one answer to the next.
    ///
    /// An exit, a timeout or too much memory is found *before* a look, and counts only if that
    /// look brings no answer. The clock counts only the waits that we asked for and our checks,
    /// so time in which the referee was stopped or starved is free.
    pub fn supervise<T>(
        &mut self,
        limit: Duration,
        mut look: impl FnMut(&mut Pipes) -> Result<PipeState<T>, Stop>,
    ) -> Result<T, Stop> {
        let longest_wait = TICK.min(limit / 4);
        let mut used = Duration::ZERO;
        let mut last_look: Option<Instant> = None;
        loop {
            signals::check()?;
            let now = Instant::now();
            let is_first_look = last_look.is_none();
            if let Some(last_look) = last_look {
                used += (now - last_look).min(longest_wait + SLACK);
            }
            let health = self.check_if_due(now);
            // The bot went on thinking while we checked it.
            used += now.elapsed().min(LONGEST_WATCH);
            last_look = Some(Instant::now());
            let (answered, wake) = match look(&mut self.pipes)? {
                PipeState::Done(value) => return Ok(value),
                PipeState::Closed => return Err(self.crash()),
                PipeState::Waiting { answered, wake } => (answered, wake),
            };
            if let Some(most) = health.exceeded_memory {
                let detail = format!("it used more than {} of memory", ByteSize(most));
                let fault = Fault::new(FaultKind::Memory, detail);
                return Err(fault.hint("use less").or_for_teacher("raise --memory").into());
            } else if answered || is_first_look {
                used = Duration::ZERO;
                last_look = Some(Instant::now());
            } else if health.has_exited {
                return Err(self.crash());
            } else if used > limit {
                return Err(self.silence(limit).into());
            }
            self.wait(wake, longest_wait)?;
        }
    }

    fn check_if_due(&mut self, now: Instant) -> Health {
        if now - self.checked < TICK {
            return Health::default();
        }
        self.checked = now;
        let has_exited = self.group.exit().is_some();
        let exceeded_memory = self
            .memory
            .as_mut()
            .and_then(|watch| watch.is_exceeded(|| self.group.members()).then_some(watch.most));
        children::reap_orphans();
        Health { has_exited, exceeded_memory }
    }

    /// The fault of a process that has not answered within `limit`.
    fn silence(&self, limit: Duration) -> Fault {
        if self.pipes.has_child_closed_input() {
            return Fault::new(FaultKind::Crash, "it closed its input");
        }
        let limit = humantime::format_duration(limit);
        Fault::new(FaultKind::Timeout, format!("it gave no answer within {limit}"))
    }

    /// Waits for at most `longest`, and meanwhile takes in standard error.
    fn wait(&mut self, wake: Wake, longest: Duration) -> Result<(), Stop> {
        if self.pipes.wait(wake, longest)? {
            self.read_errors().map_err(Stop::Halt)?;
        }
        Ok(())
    }

    fn read_errors(&mut self) -> anyhow::Result<()> {
        let bytes = self.pipes.read_errors()?;
        self.tail.add(&bytes);
        let log = self.owner.log.as_ref().filter(|_| !bytes.is_empty());
        log.map_or(Ok(()), |log| log.write(&bytes))
    }

    /// The end of its standard error.
    pub fn stderr(&mut self) -> anyhow::Result<String> {
        self.read_errors()?;
        Ok(self.tail.text())
    }

    /// What it has written to its standard error since this was last called.
    pub fn take_stderr(&mut self) -> anyhow::Result<String> {
        self.read_errors()?;
        Ok(self.tail.take())
    }

    pub fn await_exit(&mut self, deadline: Instant) -> Option<Exit> {
        let mut nap = Duration::from_micros(100);
        loop {
            let exit = self.group.exit();
            if exit.is_some() || Instant::now() >= deadline || signals::check().is_err() {
                return exit;
            }
            self.wait(Wake::After(nap), TICK).ok()?;
            nap += nap / 8;
        }
    }

    /// How it ends, now that its output has. While it is at work, as in freeing its memory
    /// or its files, it is still on its way out.
    fn await_end(&mut self) -> Option<Exit> {
        let deadline = Instant::now() + TIME_TO_EXIT;
        while self.await_exit(Instant::now() + GRACE).is_none()
            && !self.group.is_idle()
            && Instant::now() < deadline
            && signals::check().is_ok()
        {}
        self.group.exit()
    }

    fn crash(&mut self) -> Stop {
        let exit = self.await_end();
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
            Some(exit) if exit.hit_file_limit() => fault.hint(
                "it wrote a file past the limit on a file's size (`ulimit -f`, or the sandbox's)",
            ),
            Some(Exit::Status(127)) => fault.hint(
                "status 127 means that a program or interpreter was not found; install it, and \
                 see that the script has no Windows line ends",
            ),
            _ => fault,
        }
        .into()
    }

    /// Waits until it has gone back to waiting for us, and tells whether it has. It is a
    /// fault to die first.
    pub fn settle(&mut self) -> Result<bool, Stop> {
        let began = Instant::now();
        let mut nap = Duration::from_micros(20);
        loop {
            let is_idle = self.group.is_idle();
            if self.group.exit().is_some() {
                return Err(self.crash());
            } else if is_idle || began.elapsed() > TIME_TO_SETTLE {
                return Ok(is_idle);
            }
            self.wait(Wake::After(nap), TICK)?;
            nap += nap / 2;
        }
    }

    /// After a timeout: whether the answer was only stuck in the bot's buffer. If
    /// so, it stays away while we wait, and comes as soon as the input ends.
    pub fn answers_only_on_exit(&mut self) -> bool {
        if self.speaks_within(GRACE / 2) {
            return false;
        }
        self.pipes.close_input();
        self.speaks_within(GRACE)
    }

    fn speaks_within(&mut self, span: Duration) -> bool {
        let deadline = Instant::now() + span;
        let mut heard = Vec::new();
        while self.pipes.read(&mut heard).unwrap_or(false)
            && heard.is_empty()
            && Instant::now() < deadline
            && self.wait(Wake::OnOutput, TICK).is_ok()
        {}
        !heard.is_empty()
    }

    /// Whether it has ended with a status, and not by a signal.
    pub fn has_exited(&self) -> bool {
        matches!(self.group.exit(), Some(Exit::Status(_)))
    }

    /// Ends its input, which tells it to exit. Dropping it then waits for that.
    pub fn hang_up(&mut self) {
        self.pipes.close_input();
        let lingers = self.owner.was_warned_of(LINGERS);
        self.deadline.get_or_insert(Instant::now() + if lingers { GRACE } else { TIME_TO_EXIT });
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.deadline.is_some_and(|deadline| self.await_exit(deadline).is_none())
            && signals::check().is_ok()
        {
            let time = humantime::format_duration(TIME_TO_EXIT);
            let warning = format!(
                "was killed, since it still ran {time} after its input had ended\n\
                 help: exit when the input ends"
            );
            self.owner.warn_once(LINGERS, &warning);
        }
        let _ = self.read_errors();
    }
}
