//! Watching over a bot's process without ever being blocked by it.

use std::io::PipeReader;
use std::os::fd::{AsRawFd, OwnedFd};
use std::process::Stdio;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use ishitori_analysis::asking::{Fault, FaultKind, Stop};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::command;
use super::launch::Launch;
use super::launcher::Launcher;
use super::pipes::{Pipes, read};
use super::tail::Tail;
use crate::os::children::{self, Exit, Group};
use crate::os::sandbox::{Confinement, Scratch};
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

/// The descriptors that a process is started with.
pub struct TheirEnds {
    pub input: Stdio,
    pub output: Stdio,
    pub errors: Stdio,
    /// Their numbers become its last arguments.
    pub passed: Vec<OwnedFd>,
}

pub struct Process {
    group: Group,
    /// It is removed once the group has ended.
    _scratch: Option<Scratch>,
    pipes: Pipes,
    errors: Option<OwnedFd>,
    tail: Tail,
    pub launcher: Arc<Launcher>,
    memory: Option<MemoryWatch>,
    checked: Instant,
    /// Until when it may go on, once we have hung up.
    deadline: Option<Instant>,
}

impl Process {
    /// Starts a launch. `pipes` and `errors` are our ends of what is `theirs`.
    pub fn spawn(
        launcher: &Arc<Launcher>,
        launch: &Launch,
        theirs: TheirEnds,
        pipes: Pipes,
        errors: PipeReader,
        memory: Option<u64>,
    ) -> Result<Process, Stop> {
        let errors = OwnedFd::from(errors);
        for end in pipes.input.iter().chain([&pipes.output, &errors]) {
            rustix::io::ioctl_fionbio(end, true)?;
        }
        let descriptors: Vec<i32> = theirs.passed.iter().map(AsRawFd::as_raw_fd).collect();
        let numbers: Vec<String> = descriptors.iter().map(i32::to_string).collect();
        let (mut command, scratch) = command::of(
            &launcher.bot,
            launch,
            Confinement { memory, descriptors, ..Confinement::default() },
        )?;
        command.args(numbers).stdin(theirs.input).stdout(theirs.output).stderr(theirs.errors);
        Ok(Process {
            group: Group::spawn(command, theirs.passed)
                .map_err(|error| command::explain(launch, error))?,
            _scratch: scratch,
            pipes,
            errors: Some(errors),
            tail: Tail::default(),
            launcher: launcher.clone(),
            memory: memory.map(MemoryWatch::new),
            checked: Instant::now(),
            deadline: None,
        })
    }

    /// Calls `look` until it is done, allowing `limit` from one answer to the next.
    ///
    /// Each verdict is reached *before* a look and pronounced only if that look
    /// finds no answer. The clock counts only the waits that we asked for and our watching, so time
    /// in which the referee was stopped or starved is free.
    pub fn supervise<T>(
        &mut self,
        limit: Duration,
        mut look: impl FnMut(&mut Pipes) -> Result<PipeState<T>, Stop>,
    ) -> Result<T, Stop> {
        let (mut used, mut asked, mut since) = (Duration::ZERO, Duration::ZERO, None::<Instant>);
        loop {
            signals::check()?;
            let now = Instant::now();
            if let Some(since) = since {
                used += (now - since).min(asked + SLACK);
            }
            let due = now - self.checked >= TICK;
            let exited = due && self.group.exit().is_some();
            let memory = self.memory.as_mut().filter(|_| due);
            let exceeded = memory
                .and_then(|watch| watch.is_exceeded(|| self.group.members()).then_some(watch.most));
            if due {
                self.checked = now;
                children::reap_orphans();
            }
            // The bot went on thinking while we watched it.
            used += now.elapsed().min(LONGEST_WATCH);
            since = Some(Instant::now());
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
        let mut bytes = Vec::new();
        if !read(errors, &mut bytes)? {
            self.errors = None;
        }
        self.tail.add(&bytes);
        let log = self.launcher.log.as_ref().filter(|_| !bytes.is_empty());
        log.map_or(Ok(()), |log| log.write(&bytes).map_err(Stop::Halt))
    }

    /// The end of its standard error.
    pub fn stderr(&mut self) -> Result<String, Stop> {
        self.read_errors()?;
        Ok(self.tail.text())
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
        let (began, mut nap) = (Instant::now(), Duration::from_micros(20));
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

    /// Whether it has ended with a status, and not by a signal.
    pub fn has_exited(&self) -> bool {
        matches!(self.group.exit(), Some(Exit::Status(_)))
    }

    /// How many bytes still wait in its input, as far as the system tells.
    pub fn unread(&self) -> u64 {
        self.pipes
            .input
            .as_ref()
            .and_then(|input| rustix::io::ioctl_fionread(input).ok())
            .unwrap_or(0)
    }

    pub fn has_input(&self) -> bool {
        self.pipes.input.is_some()
    }

    /// Ends its input, which tells it to exit. Dropping it then waits for that.
    pub fn hang_up(&mut self) {
        self.pipes.input = None;
        let lingers = self.launcher.linger_warning.is_completed();
        self.deadline.get_or_insert(Instant::now() + if lingers { GRACE } else { TIME_TO_EXIT });
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.deadline.is_some_and(|deadline| self.await_exit(deadline).is_none())
            && signals::check().is_ok()
        {
            let Launcher { bot, context, linger_warning, .. } = &*self.launcher;
            let (bot, time) = (bot.label(), humantime::format_duration(TIME_TO_EXIT));
            let warning = format!(
                "{bot} was killed, since it still ran {time} after its input had ended\n\
                 help: exit when the input ends"
            );
            linger_warning.call_once(|| context.observer.warn(&warning));
        }
        let _ = self.read_errors();
    }
}
