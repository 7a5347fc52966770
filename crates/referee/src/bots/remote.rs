//! A bot in a process of its own, which is started again after a fault.

use std::io::pipe;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::sync::Arc;

use anyhow::anyhow;
use ishitori_core::{Move, Position};

use super::command::Conversation;
use super::library::{self, Mailbox};
use super::lines::Lines;
use super::process::{Process, Pulse, Wake};
use super::protocol::{self, Greeting, Hello};
use super::{Dossier, Fault, FaultKind, Stop, Terms, launch};
use crate::os::shared::Shared;
use crate::os::signals;
use crate::plan::{Source, millis};

pub struct Remote {
    dossier: Arc<Dossier>,
    terms: Terms,
    link: Option<Link>,
}

/// A running process, and the way to ask it.
struct Link {
    process: Process,
    lines: Lines,
    channel: Channel,
}

enum Channel {
    Command(Conversation),
    Library(Shared),
}

impl Remote {
    /// A bot that is not started yet.
    pub fn new(dossier: Arc<Dossier>, terms: Terms) -> Remote {
        Remote { dossier, terms, link: None }
    }

    /// Starts the process unless it runs. Gives the bot's reason if it declines.
    pub fn start(&mut self) -> Result<Option<String>, Stop> {
        if self.link.is_some() {
            return Ok(None);
        }
        let mut link = self.spawn().map_err(|stop| match stop {
            Stop::Halt(error) => Stop::Halt(anyhow!(
                "the referee cannot start a process for {}: {error:#}\nhelp: raise the limits \
                 (`ulimit -n`, `ulimit -u`), or lower --jobs or --max-processes",
                self.dossier.bot.label()
            )),
            fault => fault,
        })?;
        let stop = match self.greet(&mut link) {
            Ok(Greeting::Ready) => {
                self.link = Some(link);
                return Ok(None);
            }
            Ok(Greeting::Declined(reason)) => return Ok(Some(reason)),
            Ok(Greeting::Failed(error)) => Fault::new(FaultKind::Crash, error).into(),
            Err(stop) => stop,
        };
        let hint = r#"answer the first line with {"ready":true} and flush; or raise --start-time"#;
        Err(self.post_mortem(link, stop, hint))
    }

    /// Appends the moves of a bot that has started. After a fault it has no process.
    pub fn ask<'a, P: Position + 'a>(
        &mut self,
        questions: impl ExactSizeIterator<Item = (&'a P, u64)>,
        moves: &mut Vec<Move>,
    ) -> Result<(), Stop> {
        let Link { process, lines, channel } = self.link.as_mut().expect("the bot has started");
        let (limit, wanted) = (millis(self.terms.move_time_ms), moves.len() + questions.len());
        let outcome = match channel {
            Channel::Command(conversation) => {
                conversation.ask((process, lines, &self.dossier), limit, questions, moves)
            }
            Channel::Library(shared) => library::ask(process, shared, limit, questions, moves),
        };
        let Err(stop) = outcome else { return Ok(()) };
        let link = self.link.take().expect("the bot has started");
        match self.post_mortem(link, stop, "look for an endless loop, or raise --move-time") {
            // It went wrong after its last answer, so no position is to blame.
            Stop::Fault(_) if moves.len() == wanted => Ok(()),
            stop => Err(stop),
        }
    }

    /// Tells the process to exit, without waiting for that.
    pub fn hang_up(&mut self) {
        if let Some(link) = &mut self.link {
            link.process.hang_up();
        }
    }

    /// Ends the process, so that the next question meets a fresh one.
    pub fn forget(&mut self) {
        self.hang_up();
        self.link = None;
    }

    fn spawn(&self) -> Result<Link, Stop> {
        let (dossier, bot) = (self.dossier.clone(), &self.dossier.bot);
        let (memory, (errors, their_errors)) = (self.terms.limits.memory, pipe()?);
        let (process, channel) = match &bot.source {
            Source::Library(library) => {
                let mut command = launch::library(bot, library)?;
                let ((ours, theirs), mailbox) = (UnixStream::pair()?, Mailbox::create()?);
                let shared = Shared::map(&mailbox)?;
                command.stdin(OwnedFd::from(theirs)).stdout(mailbox).stderr(their_errors);
                let ends = (ours.try_clone()?.into(), ours.into(), errors);
                (Process::spawn(command, ends, dossier, memory)?, Channel::Library(shared))
            }
            Source::Command(words) => {
                let mut command = launch::program(bot, words)?;
                let ((their_input, input), (output, their_output)) = (pipe()?, pipe()?);
                command.stdin(their_input).stdout(their_output).stderr(their_errors);
                let process =
                    Process::spawn(command, (input.into(), output.into(), errors), dossier, memory)
                        .map_err(|error| launch::explain(bot, &words[0], error))?;
                (process, Channel::Command(Conversation::new()))
            }
            Source::Builtin(_) => unreachable!("built-ins have no process"),
        };
        Ok(Link { process, lines: Lines::default(), channel })
    }

    fn greet(&self, Link { process, lines, .. }: &mut Link) -> Result<Greeting, Stop> {
        let mut hello = serde_json::to_vec(&Hello {
            protocol: protocol::VERSION,
            rules: self.terms.rules.clone(),
            move_time_ms: self.terms.move_time_ms,
            options: self.dossier.bot.options.clone(),
        })?;
        hello.push(b'\n');
        process.supervise(millis(self.terms.limits.start_time_ms), |pipes| {
            hello.drain(..pipes.write(&hello)?);
            let open = lines.fill(pipes)?;
            let wake = if hello.is_empty() { Wake::OnOutput } else { Wake::OnOutputOrRoom };
            Ok(match lines.next()? {
                Some(line) => Pulse::Done(protocol::read_greeting(line)?),
                None if open => Pulse::Waiting { answered: false, wake },
                None => Pulse::Closed,
            })
        })
    }

    /// Ends a process, adding to its fault what can still be learnt from it.
    fn post_mortem(&self, mut link: Link, stop: Stop, if_slow: &str) -> Stop {
        let Stop::Fault(mut fault) = stop else { return stop };
        if let Err(interrupted) = signals::check() {
            return interrupted.into();
        }
        fault.stderr = match link.process.stderr() {
            Ok(stderr) => stderr,
            Err(halt) => return halt,
        };
        if fault.kind == FaultKind::Timeout {
            let hint = if matches!(link.channel, Channel::Library(_)) {
                "look for an endless loop, or raise --start-time or --move-time"
            } else if link.lines.is_unfinished() {
                "end each answer with a newline, and flush it"
            } else if *self.dossier.unflushed.get_or_init(|| link.process.answers_only_on_exit()) {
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

impl Drop for Remote {
    fn drop(&mut self) {
        self.hang_up();
    }
}
