//! A bot in a process of its own, which is started again after a fault.

use std::io::pipe;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;

use anyhow::anyhow;
use ishitori_core::{Move, Position};

use super::library::{self, Mailbox};
use super::lines::Lines;
use super::pipes::Pipes;
use super::process::{PipeState, Process, Wake};
use super::program::Conversation;
use super::protocol::{self, Greeting, Hello};
use super::{Fault, FaultKind, Launcher, Stop, command};
use crate::os::shared::Shared;
use crate::os::signals;
use crate::plan::{BotSource, GameSettings, millis};
use crate::variants;

pub struct ExternalBot {
    launcher: Arc<Launcher>,
    settings: GameSettings,
    connection: Option<Connection>,
}

/// A running process, and the way to ask it.
struct Connection {
    process: Process,
    lines: Lines,
    channel: Channel,
}

enum Channel {
    Command(Conversation),
    Library(Shared),
}

impl ExternalBot {
    /// A bot that is not started yet.
    pub fn new(launcher: Arc<Launcher>, settings: GameSettings) -> ExternalBot {
        ExternalBot { launcher, settings, connection: None }
    }

    /// Starts the process unless it runs. Gives the bot's reason if it declines.
    pub fn start(&mut self) -> Result<Option<String>, Stop> {
        if self.connection.is_some() {
            return Ok(None);
        }
        let mut connection = self.spawn().map_err(|stop| match stop {
            Stop::Halt(error) => Stop::Halt(anyhow!(
                "the referee cannot start a process for {}: {error:#}\nhelp: raise the limits \
                 (`ulimit -n`, `ulimit -u`), or lower --jobs or --max-processes",
                self.launcher.bot.label()
            )),
            fault => fault,
        })?;
        let stop = match self.greet(&mut connection) {
            Ok(Greeting::Ready) => {
                self.connection = Some(connection);
                return Ok(None);
            }
            Ok(Greeting::Declined(reason)) => return Ok(Some(reason)),
            Ok(Greeting::Failed(error)) => Fault::new(FaultKind::Crash, error).into(),
            Err(stop) => stop,
        };
        let hint = r#"answer the first line with {"ready":true} and flush; or raise --start-time"#;
        Err(self.explain_fault(connection, stop, hint))
    }

    /// Appends the moves of a bot that has started. After a fault it has no process.
    pub fn ask<'a, P: Position + 'a>(
        &mut self,
        questions: impl ExactSizeIterator<Item = (&'a P, u64)>,
        moves: &mut Vec<Move>,
    ) -> Result<(), Stop> {
        let Connection { process, lines, channel } =
            self.connection.as_mut().expect("the bot has started");
        let (limit, wanted) = (millis(self.settings.move_time_ms), moves.len() + questions.len());
        let outcome = match channel {
            Channel::Command(conversation) => {
                conversation.ask(process, lines, limit, questions, moves)
            }
            Channel::Library(shared) => library::ask(process, shared, limit, questions, moves),
        };
        let Err(stop) = outcome else { return Ok(()) };
        let connection = self.connection.take().expect("the bot has started");
        match self.explain_fault(connection, stop, "look for an endless loop, or raise --move-time")
        {
            // It went wrong after its last answer, so no position is to blame.
            Stop::Fault(_) if moves.len() == wanted => Ok(()),
            stop => Err(stop),
        }
    }

    /// Tells the process to exit, without waiting for that.
    pub fn hang_up(&mut self) {
        if let Some(connection) = &mut self.connection {
            connection.process.hang_up();
        }
    }

    /// Ends the process, so that the next question meets a fresh one.
    pub fn forget(&mut self) {
        self.hang_up();
        self.connection = None;
    }

    fn spawn(&self) -> Result<Connection, Stop> {
        let (launcher, bot) = (self.launcher.clone(), &self.launcher.bot);
        let (memory, (errors, their_errors)) = (self.settings.limits.memory, pipe()?);
        let (process, channel) = match &bot.source {
            BotSource::Library(library) => {
                let mut command = command::library(bot, library)?;
                let ((ours, theirs), mailbox) = (UnixStream::pair()?, Mailbox::create()?);
                let shared = Shared::map(&mailbox)?;
                command.stdin(OwnedFd::from(theirs)).stdout(mailbox).stderr(their_errors);
                let pipes = Pipes { input: Some(ours.try_clone()?.into()), output: ours.into() };
                (
                    Process::spawn(command, pipes, errors, launcher, memory)?,
                    Channel::Library(shared),
                )
            }
            BotSource::Command(words) => {
                let mut command = command::program(bot, words)?;
                let ((their_input, input), (output, their_output)) = (pipe()?, pipe()?);
                command.stdin(their_input).stdout(their_output).stderr(their_errors);
                let pipes = Pipes { input: Some(input.into()), output: output.into() };
                let process = Process::spawn(command, pipes, errors, launcher, memory)
                    .map_err(|error| command::explain(bot, &words[0], error))?;
                (
                    process,
                    Channel::Command(Conversation::new(
                        variants::info(&self.settings.rules).names_heaps,
                    )),
                )
            }
            BotSource::Builtin(_) => unreachable!("built-ins have no process"),
        };
        Ok(Connection { process, lines: Lines::default(), channel })
    }

    fn greet(&self, Connection { process, lines, .. }: &mut Connection) -> Result<Greeting, Stop> {
        let mut hello = serde_json::to_vec(&Hello {
            protocol: protocol::VERSION,
            rules: self.settings.rules.clone(),
            move_time_ms: self.settings.move_time_ms,
            options: self.launcher.bot.options.clone(),
        })?;
        hello.push(b'\n');
        process.supervise(millis(self.settings.limits.start_time_ms), |pipes| {
            hello.drain(..pipes.write(&hello)?);
            let open = lines.fill(pipes)?;
            let wake = if hello.is_empty() { Wake::OnOutput } else { Wake::OnOutputOrRoom };
            Ok(match lines.next()? {
                Some(line) => PipeState::Done(protocol::read_greeting(line)?),
                None if open => PipeState::Waiting { answered: false, wake },
                None => PipeState::Closed,
            })
        })
    }

    /// Ends a process, adding to its fault what can still be learnt from it.
    fn explain_fault(&self, mut connection: Connection, stop: Stop, if_slow: &str) -> Stop {
        let Stop::Fault(mut fault) = stop else { return stop };
        if let Err(interrupted) = signals::check() {
            return interrupted.into();
        }
        fault.stderr = match connection.process.stderr() {
            Ok(stderr) => stderr,
            Err(halt) => return halt,
        };
        if fault.kind == FaultKind::Timeout {
            let hint = if matches!(connection.channel, Channel::Library(_)) {
                "look for an endless loop, or raise --start-time or --move-time"
            } else if connection.lines.is_unfinished() {
                "end each answer with a newline, and flush it"
            } else if *self
                .launcher
                .unflushed
                .get_or_init(|| connection.process.answers_only_on_exit())
            {
                "its answer came only once its input was closed, so its output is not flushed: \
                 flush after every line, as with print(..., flush=True) or fflush(stdout), and \
                 read one line at a time"
            } else {
                if_slow
            };
            fault.hint = Some(hint.into());
        }
        Stop::Fault(fault)
    }
}

impl Drop for ExternalBot {
    fn drop(&mut self) {
        self.hang_up();
    }
}
