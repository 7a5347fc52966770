//! A bot's running process, and the way to ask it.

use std::io::pipe;
use std::process::Stdio;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ishitori_analysis::asking::{Answers, FaultKind, Questions, Stop};
use ishitori_analysis::plan::{GameSettings, millis};
use ishitori_analysis::variants;
use ishitori_core::Position;

use super::launch::{Launch, LaunchKind};
use super::launcher::Launcher;
use super::lines::Lines;
use super::mailbox::{Exchange, Mailbox};
use super::pipes::Pipes;
use super::process::{PipeState, Process, TheirEnds, Wake};
use super::program::Conversation;
use super::protocol::{self, Greeting, Hello};
use super::{confine, tail};
use crate::os::shared::Shared;
use crate::os::signals;

/// A script that may be no program has its input closed after so long a silence, which
/// ends a game that waits for a person.
const PROBE: Duration = Duration::from_millis(500);

pub struct Connection {
    pub process: Process,
    lines: Lines,
    channel: Channel,
    move_time: Duration,
    has_started: bool,
}

enum Channel {
    Lines(Conversation),
    Mailbox(Exchange),
}

/// How a process took the rules.
pub enum Start {
    Ready(Box<Connection>),
    /// It is a program, but had to be probed, and must be started again.
    Probed,
    Declined(String),
    /// It said why it cannot play.
    Refused(Stop),
}

impl Connection {
    /// Starts a process, and sends it the rules.
    pub fn open(
        launcher: &Arc<Launcher>,
        launch: &Launch,
        settings: &GameSettings,
        probe: bool,
    ) -> Result<Start, Stop> {
        launcher.require_one_version(launch)?;
        let (mut process, shared) = spawn(launcher, launch, settings)?;
        let mut lines = Lines::default();
        let greeting = greet(&mut process, &mut lines, settings, probe);
        // It may have changed between the first look and its loading.
        launcher.require_one_version(launch)?;
        let wants_last_move = matches!(greeting, Ok(Greeting::Ready { wants_last_move: true }));
        let channel = match shared {
            Some(shared) => Channel::Mailbox(Exchange { shared, wants_last_move }),
            None => Channel::Lines(Conversation::new(
                variants::info(&settings.rules).names_heaps,
                wants_last_move,
            )),
        };
        let connection = Connection {
            process,
            lines,
            channel,
            move_time: millis(settings.move_time_ms),
            has_started: matches!(greeting, Ok(Greeting::Ready { .. })),
        };
        let if_slow = match launch.kind {
            LaunchKind::Hosted => {
                "all at its top level runs when it is loaded: start no game there, and look \
                for an endless loop; or raise --start-time"
            }
            _ => r#"answer the first line with {"ready":true} and flush; or raise --start-time"#,
        };
        match greeting {
            Ok(Greeting::Ready { .. }) if probe && !connection.process.has_input() => {
                Ok(Start::Probed)
            }
            Ok(Greeting::Ready { .. }) => {
                launcher.note_wants(wants_last_move);
                Ok(Start::Ready(Box::new(connection)))
            }
            Ok(Greeting::Declined(reason)) => Ok(Start::Declined(reason)),
            Ok(Greeting::Failed(fault)) => {
                Ok(Start::Refused(connection.explain(fault.into(), if_slow)))
            }
            Err(stop) => Err(connection.explain(stop, if_slow)),
        }
    }

    pub fn ask<'a, P: Position + 'a>(
        &mut self,
        questions: impl Questions<'a, P>,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        let Connection { process, lines, channel, move_time, .. } = self;
        match channel {
            Channel::Lines(program) => program.ask(process, lines, *move_time, questions, answers),
            Channel::Mailbox(host) => host.ask(process, lines, *move_time, questions, answers),
        }
    }

    pub fn is_program(&self) -> bool {
        matches!(self.channel, Channel::Lines(_))
    }

    /// Whether it is a program that has answered before, and has not read the latest requests.
    pub fn has_read_nothing_new(&self) -> bool {
        let Channel::Lines(program) = &self.channel else { return false };
        program.answered > 0 && program.sent <= self.process.unread()
    }

    /// Ends the process, adding to its fault what can still be learnt from it.
    pub fn explain(mut self, stop: Stop, if_slow: &str) -> Stop {
        let Stop::Fault(mut fault) = stop else { return stop };
        if let Err(interrupted) = signals::check() {
            return interrupted.into();
        }
        match self.process.stderr() {
            Ok(stderr) if fault.stderr.is_empty() => fault.stderr = stderr,
            Ok(_) => {}
            Err(halt) => return halt,
        }
        let launcher = self.process.launcher.clone();
        let hosted = matches!(self.channel, Channel::Mailbox(_));
        // A library that is overwritten while it is loaded crashes, through no fault of its own.
        if let Some(Err(halt)) =
            launcher.chosen().map(|launch| launcher.require_one_version(launch))
        {
            return halt;
        }
        if fault.kind == FaultKind::Timeout && tail::shows_dead_thread(&fault.stderr) {
            fault.detail += ", after an exception in one of its threads";
            fault.hint = Some(
                "mend that exception; the rest of the bot may be waiting for the thread".into(),
            );
        } else if fault.kind == FaultKind::Timeout {
            let hint = if hosted {
                if_slow
            } else if self.lines.is_unfinished() {
                "end each answer with a newline, and flush it"
            } else if *launcher.unflushed.get_or_init(|| self.process.answers_only_on_exit()) {
                "its answer came only once its input was closed, so its output is not flushed: \
                 flush after every line, as with print(..., flush=True) or fflush(stdout), and \
                 read one line at a time"
            } else {
                if_slow
            };
            fault.hint = Some(hint.into());
        } else if hosted && self.has_started && self.process.has_exited() {
            fault.hint = Some("return the move, and never exit".into());
        }
        // A host that has a hint knows why its bot cannot start.
        let is_explained = hosted && !self.has_started && fault.hint.is_some();
        confine::advise(&launcher.bot, &mut fault, is_explained);
        Stop::Fault(fault)
    }
}

/// A program talks on its standard input and output. A host has descriptors of its own, so
/// that nothing the bot reads or prints can reach them.
fn spawn(
    launcher: &Arc<Launcher>,
    launch: &Launch,
    settings: &GameSettings,
) -> Result<(Process, Option<Shared>), Stop> {
    let ((their_input, input), (output, their_output)) = (pipe()?, pipe()?);
    let (errors, their_errors) = pipe()?;
    let (theirs, shared) = if launch.kind == LaunchKind::Hosted {
        let mailbox = Mailbox::create()?;
        let (shared, output) = (Shared::map(&mailbox)?, their_errors.try_clone()?.into());
        let passed = vec![their_input.into(), their_output.into(), mailbox.into()];
        (
            TheirEnds { input: Stdio::null(), output, errors: their_errors.into(), passed },
            Some(shared),
        )
    } else {
        (
            TheirEnds {
                input: their_input.into(),
                output: their_output.into(),
                errors: their_errors.into(),
                passed: Vec::new(),
            },
            None,
        )
    };
    let pipes = Pipes { input: Some(input.into()), output: output.into() };
    Ok((Process::spawn(launcher, launch, theirs, pipes, errors, settings.limits.memory)?, shared))
}

fn greet(
    process: &mut Process,
    lines: &mut Lines,
    settings: &GameSettings,
    probe: bool,
) -> Result<Greeting, Stop> {
    let mut hello = serde_json::to_vec(&Hello {
        protocol: protocol::VERSION,
        rules: settings.rules.clone(),
        move_time_ms: settings.move_time_ms,
        options: process.launcher.bot.options.clone(),
    })?;
    hello.push(b'\n');
    let began = Instant::now();
    process.supervise(millis(settings.limits.start_time_ms), |pipes| {
        hello.drain(..pipes.write(&hello)?);
        let open = lines.fill(pipes)?;
        let wake = if hello.is_empty() { Wake::OnOutput } else { Wake::OnOutputOrRoom };
        Ok(match lines.next()? {
            Some(line) => PipeState::Done(protocol::read_greeting(line)?),
            None if open => {
                pipes.input.take_if(|_| probe && hello.is_empty() && began.elapsed() > PROBE);
                PipeState::Waiting { answered: false, wake }
            }
            None => PipeState::Closed,
        })
    })
}
