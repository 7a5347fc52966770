//! A bot's running process, and the way to ask it.

use std::io::pipe;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use ishitori_analysis::asking::{
    Answers, Fault, FaultKind, QuestionLayout, Questions, Refusal, Startup, Stop,
};
use ishitori_analysis::plan::{GameSettings, millis};
use ishitori_analysis::variants::{self, Variant};
use serde_json::{Map, Value};

use super::conversation::Conversation;
use super::exchange::Exchange;
use super::greeting::{self, Greeting, Hello, HostJob, Seen, Wants};
use super::habits::Habits;
use super::lines::Lines;
use super::mailbox::Mailbox;
use crate::os::commands::Inherited;
use crate::os::pipes::{Pipes, Wake};
use crate::os::shared::Shared;
use crate::os::signals;
use crate::players::launch::{Launch, Spawner, TheirEnds, WorkingCopy, advise_on_sandbox};
use crate::players::process::{PipeState, Process, shows_dead_thread};

const IF_SLOW_TO_LOAD: &str = "all at its top level runs when it is loaded: start no game there, \
                               and look for an endless loop";
const IF_SLOW_TO_GREET: &str = r#"answer the first line with {"ready":true} and flush"#;
const IF_SLOW_TO_MOVE: &str = "look for an endless loop, or a search that takes too long";

/// All that is needed to start a process, and send it the rules.
pub struct Opening<'a> {
    pub spawner: &'a Spawner,
    pub launch: &'a Launch,
    pub settings: &'a GameSettings,
    pub options: &'a Map<String, Value>,
    /// For the host of a function.
    pub job: Option<HostJob>,
    pub habits: Arc<Habits>,
    /// After how long a silence its input is closed, which ends a game that waits for a person.
    pub close_input_after: Option<Duration>,
}

/// How a process took the rules.
pub enum Start {
    Ready(Box<Connection>),
    Declined(Refusal),
    /// It answered them, and said why it cannot play.
    Failed(Fault),
    /// It did not answer them.
    Silent(Fault),
}

pub struct Opened {
    pub start: Start,
    /// What the host of a function has seen, if it got as far as its greeting.
    pub seen: Option<Seen>,
}

pub struct Connection {
    pub process: Process,
    lines: Lines,
    channel: Channel,
    move_time: Duration,
    habits: Arc<Habits>,
    is_confined: bool,
    working_copy: Option<WorkingCopy>,
    has_started: bool,
}

enum Channel {
    Lines(Conversation),
    Mailbox(Exchange),
}

impl Opening<'_> {
    /// Starts the process, and sends it the rules. An error is no fault of the bot's.
    pub fn open(self) -> anyhow::Result<Opened> {
        let (mut process, shared) = match self.spawn() {
            Ok(spawned) => spawned,
            Err(Stop::Fault(fault)) => {
                return Ok(Opened { start: Start::Silent(*fault), seen: None });
            }
            Err(Stop::Halt(error)) => return Err(error),
        };
        let mut lines = Lines::default();
        let greeting = self.greet(&mut process, &mut lines);
        let Greeting { startup, seen } = match greeting {
            Ok(greeting) => greeting,
            Err(stop) => {
                let connection = self.connect(process, lines, shared, Wants::default(), None);
                return Ok(Opened { start: Start::Silent(connection.explain(stop)?), seen: None });
            }
        };
        let mut seen = seen.filter(|_| self.job.is_some());
        if let (Some(seen), Some(copy)) = (&mut seen, self.spawner.working_copy(&process)) {
            seen.files = seen.files.iter().map(|file| copy.original_of(file)).collect();
        }
        let start = match startup {
            Startup::Ready(wants) => {
                let mut connection = self.connect(process, lines, shared, wants, seen.as_ref());
                connection.has_started = true;
                Start::Ready(Box::new(connection))
            }
            Startup::Declined(refusal) => Start::Declined(refusal),
            Startup::Failed(fault) => {
                let connection = self.connect(process, lines, shared, Wants::default(), None);
                Start::Failed(connection.explain(fault.into())?)
            }
        };
        Ok(Opened { start, seen })
    }

    /// A program talks on its standard input and output. A host has descriptors of its own, so
    /// that nothing the bot reads or prints can reach them.
    fn spawn(&self) -> Result<(Process, Option<Shared>), Stop> {
        let (their_input, input) = pipe()?;
        let (output, their_output) = pipe()?;
        let (errors, their_errors) = pipe()?;
        let mailbox = self.launch.is_hosted().then(Mailbox::create).transpose()?;
        let shared = mailbox.as_ref().map(Shared::map).transpose()?;
        let theirs = match mailbox {
            Some(mailbox) => TheirEnds {
                input: Stdio::null(),
                output: their_errors.try_clone()?.into(),
                errors: their_errors.into(),
                inherited: vec![
                    Inherited::new(their_input),
                    Inherited::new(their_output),
                    Inherited::new(mailbox),
                ],
            },
            None => TheirEnds {
                input: their_input.into(),
                output: their_output.into(),
                errors: their_errors.into(),
                inherited: Vec::new(),
            },
        };
        let pipes = Pipes::new(Some(input), output, Some(errors))?;
        let process =
            self.spawner.spawn(self.launch, theirs, pipes, self.settings.limits.memory)?;
        Ok((process, shared))
    }

    fn greet(&self, process: &mut Process, lines: &mut Lines) -> Result<Greeting, Stop> {
        let hello = Hello::new(self.settings, self.options, self.job.clone());
        let mut unsent = serde_json::to_vec(&hello)?;
        unsent.push(b'\n');
        let began = Instant::now();
        process.supervise(millis(self.settings.limits.start_time_ms), |pipes| {
            unsent.drain(..pipes.write(&unsent)?);
            let is_open = lines.fill(pipes)?;
            if let Some(line) = lines.next()? {
                return Ok(PipeState::Done(greeting::read(line)?));
            } else if !is_open {
                return Ok(PipeState::Closed);
            } else if !unsent.is_empty() {
                return Ok(PipeState::Waiting { answered: false, wake: Wake::OnOutputOrRoom });
            }
            if self.close_input_after.is_some_and(|silence| began.elapsed() > silence) {
                pipes.close_input();
            }
            Ok(PipeState::Waiting { answered: false, wake: Wake::OnOutput })
        })
    }

    fn connect(
        &self,
        process: Process,
        lines: Lines,
        shared: Option<Shared>,
        wants: Wants,
        seen: Option<&Seen>,
    ) -> Connection {
        let reports_reading = seen.is_some_and(|seen| seen.reports_last_move);
        self.habits.wants_last_move.fetch_or(wants.last_move, Relaxed);
        self.habits.has_read_last_move.fetch_or(wants.last_move && !reports_reading, Relaxed);
        let working_copy = self.spawner.working_copy(&process);
        let channel = match shared {
            Some(shared) => Channel::Mailbox(Exchange {
                shared,
                layout: QuestionLayout {
                    has_last_move: wants.last_move,
                    has_take_limits: seen.is_some_and(|seen| seen.wants_take_limits),
                },
                has_read_last_move: false,
                shows_its_chance: seen.is_some_and(|seen| seen.shows_its_chance),
                is_confined: self.spawner.is_confined(),
                working_copy: working_copy.clone(),
            }),
            None => {
                let names_heaps = variants::info(&self.settings.rules).names_heaps;
                Channel::Lines(Conversation::new(names_heaps, wants.last_move))
            }
        };
        Connection {
            process,
            lines,
            channel,
            move_time: millis(self.settings.move_time_ms),
            habits: self.habits.clone(),
            is_confined: self.spawner.is_confined(),
            working_copy,
            has_started: false,
        }
    }
}

impl Connection {
    pub fn ask<'a, G: Variant>(
        &mut self,
        game: &G,
        questions: impl Questions<'a, G::Position>,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        let Connection { process, lines, channel, move_time, habits, .. } = self;
        match channel {
            Channel::Lines(program) => program.ask(process, lines, *move_time, questions, answers),
            Channel::Mailbox(host) => {
                let outcome = host.ask(game, process, lines, *move_time, questions, answers);
                if host.has_read_last_move {
                    habits.has_read_last_move.store(true, Relaxed);
                }
                outcome
            }
        }
    }

    /// Tells the process to exit. One that can write only to its copy of a folder has nothing to
    /// save, so it is killed when it is dropped, which is quicker than a runtime's own exit.
    pub fn hang_up(&mut self) {
        if !self.is_confined || self.working_copy.is_none() {
            self.process.hang_up();
        }
    }

    pub fn is_program(&self) -> bool {
        matches!(self.channel, Channel::Lines(_))
    }

    /// Whether it fills in [`Answers::draws`].
    pub fn shows_its_chance(&self) -> bool {
        matches!(&self.channel, Channel::Mailbox(host) if host.shows_its_chance)
    }

    /// Whether it is a program that has answered before, and has not read the latest requests.
    pub fn has_read_nothing_new(&self) -> bool {
        let Channel::Lines(program) = &self.channel else { return false };
        program.answered > 0 && program.sent <= self.process.pipes.unread()
    }

    /// Ends the process, and gives its fault with all that can still be learnt from it. An error
    /// is no fault of the bot's.
    pub fn explain(mut self, stop: Stop) -> anyhow::Result<Fault> {
        let mut fault = stop.into_fault()?;
        signals::check()?;
        let stderr = self.process.stderr()?;
        if fault.stderr.is_empty() {
            fault.stderr = stderr;
        }
        if fault.kind == FaultKind::Timeout && shows_dead_thread(&fault.stderr) {
            fault.detail += ", after an exception in one of its threads";
            fault = fault
                .hint("mend that exception; the rest of the bot may be waiting for the thread");
        } else if fault.kind == FaultKind::Timeout {
            fault = self.advise_on_timeout(fault);
        } else if !self.is_program() && self.has_started && self.process.has_exited() {
            fault = fault.hint("return the move, and never exit");
        }
        if self.is_confined {
            advise_on_sandbox(&mut fault);
        }
        if let Some(copy) = &self.working_copy {
            copy.restore_paths(&mut fault);
        }
        Ok(fault)
    }

    fn advise_on_timeout(&mut self, fault: Fault) -> Fault {
        if let Some(advice) = self.advice_on_flushing() {
            fault.hint(advice)
        } else if self.has_started {
            fault.hint(IF_SLOW_TO_MOVE).or_for_teacher("raise --move-time")
        } else {
            let advice = if self.is_program() { IF_SLOW_TO_GREET } else { IF_SLOW_TO_LOAD };
            fault.hint(advice).or_for_teacher("raise --start-time")
        }
    }

    /// For a program whose answer is late only because it is stuck on its way.
    fn advice_on_flushing(&mut self) -> Option<&'static str> {
        if !self.is_program() {
            None
        } else if self.lines.is_unfinished() {
            Some("end each answer with a newline, and flush it")
        } else {
            self.habits
                .does_not_flush
                .get_or_init(|| self.process.answers_only_on_exit())
                .then_some(
                    "its answer came only once its input was closed, so its output is not flushed: \
                 flush after every line, as with print(..., flush=True) or fflush(stdout), and \
                 read one line at a time",
                )
        }
    }
}
