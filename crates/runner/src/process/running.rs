//! A running process, which can never block the referee.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ishitori_analysis::asking::{Fault, FaultKind, Stop};
use ishitori_analysis::plan::UserIds;

use super::sandbox_advice::advise_on_sandbox;
use super::state::BotState;
use super::stderr::Tail;
use super::watchdog::{Child, TICK};
use super::working_copy::WorkingCopy;
use crate::sys::children::{self, Group};
use crate::sys::pipes::Pipes;
use crate::sys::scratch::Scratch;
use crate::sys::signals;
use crate::sys::usage::MemoryWatch;
use crate::sys::{Activity, Exit, Wake};

/// How long an idle process has to exit, once it has closed its output.
const GRACE: Duration = Duration::from_millis(250);
/// How long a process has to save its work and exit, once its input is closed.
const TIME_TO_EXIT: Duration = Duration::from_secs(3);
/// How long a program may stay busy after its last answer, before we stop waiting to see
/// whether it dies.
const TIME_TO_SETTLE: Duration = Duration::from_millis(100);

/// The topic of the warning about a bot that does not exit.
const LINGERS: &str = "lingers";

/// The sandboxing, user and folders that a process runs with.
#[derive(Default)]
pub struct ProcessEnvironment {
    pub is_confined: bool,
    pub user: Option<UserIds>,
    /// Its private folder, which is removed once the process has ended.
    pub scratch: Option<Scratch>,
    pub working_copy: Option<WorkingCopy>,
    /// The path prefixes of the bot's own files, which are stripped from fault messages.
    pub own_folders: Vec<String>,
}

pub struct Process {
    group: Group,
    pub surroundings: ProcessEnvironment,
    pub pipes: Pipes,
    pub tail: Tail,
    pub state: Arc<BotState>,
    memory: Option<MemoryWatch>,
    /// When its memory was last checked.
    checked: Instant,
    /// When the process must have exited. It is set by `hang_up`.
    deadline: Option<Instant>,
}

impl Child for Process {
    fn has_exited(&self) -> bool {
        self.group.exit().is_some()
    }

    fn has_closed_input(&self) -> bool {
        self.pipes.has_child_closed_input()
    }

    fn exceeded_memory(&mut self) -> Option<u64> {
        if self.checked.elapsed() < TICK {
            return None;
        }
        self.checked = Instant::now();
        children::reap_orphans();
        let watch = self.memory.as_mut()?;
        self.group.exceeds(watch).then_some(watch.most)
    }

    fn activity(&self) -> Activity {
        self.group.activity()
    }

    /// Also reads standard error while waiting.
    fn wait(&mut self, wake: Wake, longest: Duration) -> Result<(), Stop> {
        if self.pipes.wait(wake, longest)? {
            self.read_errors().map_err(Stop::Halt)?;
        }
        Ok(())
    }

    fn crash(&mut self) -> Fault {
        let exit = self.await_end();
        if exit.is_some_and(children::was_requested) {
            // A job scheduler signals every process of a job, so our own signal may be on its way.
            signals::wait(GRACE);
        }
        let what = exit.map_or("closed its output".into(), |exit| exit.to_string());
        let fault = Fault::new(FaultKind::Crash, format!("it {what}"));
        match exit {
            Some(Exit::Status(0)) => {
                fault.hint("answer the line of rules, and then every request, until the input ends")
            }
            Some(exit) if children::hit_file_limit(exit) => fault.hint(
                "it wrote a file past the limit on a file's size (`ulimit -f`, or the sandbox's)",
            ),
            Some(Exit::Status(127)) => fault.hint(
                "status 127 means that a program or interpreter was not found; install it, and \
                 see that the script has no Windows line ends",
            ),
            _ => fault,
        }
    }

    fn take_printed(&mut self) -> anyhow::Result<String> {
        self.read_errors()?;
        Ok(self.tail.take())
    }

    fn settle(&mut self) -> Result<bool, Stop> {
        let began = Instant::now();
        let mut nap = Duration::from_micros(20);
        loop {
            let is_idle = self.group.is_idle();
            if self.group.exit().is_some() {
                return Err(self.crash().into());
            } else if is_idle || began.elapsed() > TIME_TO_SETTLE {
                return Ok(is_idle);
            }
            self.wait(Wake::After(nap), TICK)?;
            nap += nap / 2;
        }
    }

    /// Closes the process's input, which tells it to exit. Dropping it then waits for the exit.
    ///
    /// A process that can write only to its working copy has nothing to save. It is simply killed
    /// on drop, which is quicker than a runtime's own shutdown.
    fn hang_up(&mut self) {
        if self.surroundings.is_confined && self.surroundings.working_copy.is_some() {
            return;
        }
        self.pipes.close_input();
        let lingers = self.state.was_warned_of(LINGERS);
        self.deadline.get_or_insert(Instant::now() + if lingers { GRACE } else { TIME_TO_EXIT });
    }
}

impl Process {
    /// Takes ownership of a newly started process group. `memory` is its limit, in bytes.
    pub fn new(
        state: &Arc<BotState>,
        group: Group,
        pipes: Pipes,
        surroundings: ProcessEnvironment,
        memory: Option<u64>,
    ) -> Process {
        Process {
            group,
            surroundings,
            pipes,
            tail: Tail::default(),
            state: state.clone(),
            memory: memory.map(MemoryWatch::new),
            checked: Instant::now(),
            deadline: None,
        }
    }

    /// The private folder that was made for it, if there is one.
    pub fn scratch(&self) -> Option<&Path> {
        self.surroundings.scratch.as_ref().map(Scratch::path)
    }

    /// Adds sandbox advice to a fault, and makes the paths in it relative to the bot's folder.
    pub fn annotate(&self, fault: &mut Fault) {
        if self.surroundings.is_confined {
            advise_on_sandbox(fault);
        }
        if let Some(copy) = &self.surroundings.working_copy {
            copy.restore_paths(fault);
        }
        for folder in &self.surroundings.own_folders {
            for text in [&mut fault.detail, &mut fault.stderr] {
                *text = text.replace(&format!("file://{folder}"), "").replace(folder, "");
            }
        }
    }

    fn read_errors(&mut self) -> anyhow::Result<()> {
        let bytes = self.pipes.read_errors()?;
        self.tail.add(&bytes);
        let log = self.state.log.as_ref().filter(|_| !bytes.is_empty());
        log.map_or(Ok(()), |log| log.write(&bytes))
    }

    /// The last lines of its standard error.
    pub fn stderr(&mut self) -> anyhow::Result<String> {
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

    /// Waits for the exit status after the process has closed its output. A process that is still
    /// busy, such as in freeing memory or files, is given longer to finish exiting.
    fn await_end(&mut self) -> Option<Exit> {
        let deadline = Instant::now() + TIME_TO_EXIT;
        while self.await_exit(Instant::now() + GRACE).is_none()
            && !self.group.is_idle()
            && Instant::now() < deadline
            && signals::check().is_ok()
        {}
        self.group.exit()
    }

    /// After a timeout, returns any output that the bot had failed to flush. Such output does not
    /// arrive while we wait, but does as soon as the bot's input is closed.
    pub fn output_only_on_exit(&mut self) -> Vec<u8> {
        if !self.output_within(GRACE / 2).is_empty() {
            return Vec::new();
        }
        self.pipes.close_input();
        self.output_within(GRACE)
    }

    fn output_within(&mut self, span: Duration) -> Vec<u8> {
        let deadline = Instant::now() + span;
        let mut heard = Vec::new();
        while self.pipes.read(&mut heard).unwrap_or(false)
            && heard.is_empty()
            && Instant::now() < deadline
            && self.wait(Wake::OnOutput, TICK).is_ok()
        {}
        heard
    }

    /// Whether it has ended with a status, and not by a signal.
    pub fn has_exit_status(&self) -> bool {
        matches!(self.group.exit(), Some(Exit::Status(_)))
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
            self.state.warn_once(LINGERS, &warning);
        }
        let _ = self.read_errors();
    }
}
