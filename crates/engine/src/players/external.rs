//! A bot in a process of its own, which is started again after a fault.

use std::sync::Arc;

use ishitori_core::Position;

use super::connection::{Connection, Start};
use super::launch::{Launch, LaunchKind};
use super::{Answers, Fault, FaultKind, Launcher, Questions, Stop};
use crate::plan::GameSettings;

const IF_SLOW: &str = "look for an endless loop, or raise --move-time";

pub struct ExternalBot {
    pub(super) launcher: Arc<Launcher>,
    settings: GameSettings,
    connection: Option<Box<Connection>>,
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
        let launcher = self.launcher.clone();
        let start = match launcher.chosen() {
            Some(launch) => Connection::open(&launcher, launch, &self.settings, false),
            None => launcher.launches().and_then(|launches| self.choose(launches)),
        };
        match start.map_err(|stop| self.blame_the_system(stop))? {
            Start::Ready(connection) => self.connection = Some(connection),
            Start::Probed => return self.start(),
            Start::Declined(reason) => return Ok(Some(reason)),
            Start::Refused(stop) => return Err(stop),
        }
        Ok(None)
    }

    /// Tries the ways to start the bot until one answers the rules, and keeps to that.
    /// If none does, this tells how the likeliest went.
    fn choose(&self, launches: &[Launch]) -> Result<Start, Stop> {
        let mut likeliest = None;
        for (index, launch) in launches.iter().enumerate() {
            let probe = launch.kind == LaunchKind::Probe;
            let mut start = Connection::open(&self.launcher, launch, &self.settings, probe);
            match &mut start {
                Err(Stop::Halt(_)) | Ok(Start::Refused(Stop::Halt(_))) => return start,
                Err(Stop::Fault(fault)) => {
                    fault.hint = launch.if_no_answer.clone().or(fault.hint.take());
                    // A program that is only slow, or does not flush, is still a program.
                    if launch.likeliest && fault.kind == FaultKind::Timeout {
                        return start;
                    }
                }
                Ok(Start::Declined(_) | Start::Refused(_))
                    if launch.kind == LaunchKind::Hosted && !launch.likeliest => {}
                Ok(_) => {
                    self.launcher.choose(index);
                    return start;
                }
            }
            if launch.likeliest {
                likeliest = Some(start);
            }
        }
        likeliest.expect("one launch is the likeliest")
    }

    fn blame_the_system(&self, stop: Stop) -> Stop {
        match stop {
            Stop::Halt(error) if error.is::<std::io::Error>() => {
                let help = "raise the limits (`ulimit -n`, `ulimit -u`), or lower --jobs or --max-processes";
                let label = self.launcher.bot.label();
                Stop::Halt(anyhow::anyhow!(
                    "the referee cannot start a process for {label}: {error:#}\nhelp: {help}"
                ))
            }
            other => other,
        }
    }

    /// Starts a bot that has started before, so a refusal now is a fault.
    pub fn restart(&mut self) -> Result<(), Stop> {
        let mut fault = match self.start() {
            Ok(None) => return Ok(()),
            Ok(Some(reason)) => Fault::new(FaultKind::Crash, reason),
            Err(Stop::Fault(fault)) => *fault,
            Err(halt) => return Err(halt),
        };
        fault.detail = format!("it could not be started again: {}", fault.detail);
        Err(fault.into())
    }

    /// Appends the answers of a bot that has started. After a fault it has no process.
    pub fn ask<'a, P: Position + 'a>(
        &mut self,
        questions: impl Questions<'a, P>,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        let wanted = answers.moves.len() + questions.len();
        match self.exchange(questions, answers) {
            // It went wrong after its last answer, so no position is to blame.
            Err(Stop::Fault(_)) if answers.moves.len() == wanted => Ok(()),
            outcome => outcome,
        }
    }

    fn exchange<'a, P: Position + 'a>(
        &mut self,
        questions: impl Questions<'a, P>,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        let mut connection = self.connection.take().expect("the bot has started");
        match connection.ask(questions, answers) {
            Ok(()) => self.connection = Some(connection),
            Err(stop) => return Err(connection.explain(stop, IF_SLOW)),
        }
        Ok(())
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
}

impl Drop for ExternalBot {
    fn drop(&mut self) {
        self.hang_up();
    }
}
