//! A bot in a process of its own, which is started again after a fault.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use ishitori_analysis::asking::{Answers, Fault, FaultKind, Question, Questions, Stop};
use ishitori_analysis::plan::GameSettings;
use ishitori_core::Position;

use super::connection::{Connection, Start};
use super::launch::{Launch, LaunchKind};
use super::launcher::Launcher;

const IF_SLOW: &str = "look for an endless loop, or raise --move-time";

/// A program that stays busy after so many exchanges in a row is not waited for again.
const MOST_WAITS: u32 = 3;

pub struct ExternalBot {
    pub(super) launcher: Arc<Launcher>,
    settings: GameSettings,
    connection: Option<Box<Connection>>,
    /// Whether its last exchange found a program dead that had answered before, and had read
    /// nothing since.
    died_unasked: bool,
}

impl ExternalBot {
    /// A bot that is not started yet.
    pub fn new(launcher: Arc<Launcher>, settings: GameSettings) -> ExternalBot {
        ExternalBot { launcher, settings, connection: None, died_unasked: false }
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
                let help = match error.downcast_ref().map(std::io::Error::kind) {
                    Some(std::io::ErrorKind::FileTooLarge) => {
                        "raise the limit on a file's size (`ulimit -f`) to 1 MiB or more; memory \
                         that is shared with a bot counts as a file"
                    }
                    _ => {
                        "raise the limits (`ulimit -n`, `ulimit -u`), or lower --jobs or \
                         --max-processes"
                    }
                };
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

    /// Appends the answers of a bot that has started. A fault concerns the first question
    /// that is left without one.
    pub fn ask<'a, P: Position + 'a>(
        &mut self,
        questions: impl Questions<'a, P>,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        let before = answers.moves.len();
        let is_program = self.connection.as_ref().is_some_and(|connection| connection.is_program());
        let outcome = match self.exchange(questions.clone(), answers) {
            Err(Stop::Fault(_)) if self.died_unasked => return self.ask_afresh(questions, answers),
            outcome => outcome,
        };
        self.launcher.require_intact().map_err(Stop::Halt)?;
        let given = answers.moves.len() - before;
        // Only a program can die between an answer and the next question.
        let last = given.checked_sub(1).filter(|_| is_program);
        let last = last.and_then(|last| questions.clone().nth(last));
        let outcome = outcome.and_then(|()| last.map_or(Ok(()), |last| self.confirm(last)));
        let Err(Stop::Fault(fault)) = outcome else { return outcome };
        let is_all_answered = given == questions.len();
        if let Some(last) = last.filter(|_| fault.kind == FaultKind::Crash)
            && let Some(mut own) =
                if is_all_answered { Some(fault.clone()) } else { self.dies_after(last)? }
        {
            answers.truncate(before + given - 1);
            own.detail += ", just after it had answered";
            return Err(Stop::Fault(own));
        }
        // If it went wrong in another way after its last answer, no position is to blame.
        if is_all_answered { Ok(()) } else { Err(Stop::Fault(fault)) }
    }

    /// Makes sure that a program has survived its last answer, before the move counts.
    fn confirm<P: Position>(&mut self, last: Question<P>) -> Result<(), Stop> {
        let habits = &self.launcher.habits;
        if habits.dies_late.load(Relaxed) {
            return self.exchange([last].into_iter(), &mut Answers::default());
        } else if habits.stays_busy.load(Relaxed) >= MOST_WAITS {
            return Ok(());
        }
        let mut connection = self.connection.take().expect("the bot has started");
        match connection.process.settle() {
            Ok(true) => habits.stays_busy.store(0, Relaxed),
            Ok(false) => drop(habits.stays_busy.fetch_add(1, Relaxed)),
            Err(stop) => return Err(connection.explain(stop, IF_SLOW)),
        }
        self.connection = Some(connection);
        Ok(())
    }

    /// The fault of a fresh process, if it answers a question once and then dies.
    fn dies_after<P: Position>(
        &mut self,
        question: Question<P>,
    ) -> Result<Option<Box<Fault>>, Stop> {
        let mut answers = Answers::default();
        match self.restart().and_then(|()| self.exchange([question; 2].into_iter(), &mut answers)) {
            Err(Stop::Fault(fault))
                if fault.kind == FaultKind::Crash && answers.moves.len() == 1 =>
            {
                Ok(Some(fault))
            }
            Err(Stop::Halt(error)) => Err(Stop::Halt(error)),
            _ => Ok(None),
        }
    }

    /// For a program that has died before it read these questions, and so of an earlier one.
    fn ask_afresh<'a, P: Position + 'a>(
        &mut self,
        questions: impl Questions<'a, P>,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        if !self.launcher.habits.dies_late.swap(true, Relaxed) {
            let label = self.launcher.bot.label();
            self.launcher
                .context
                .observer
                .warn(&format!("{label} died between two requests; no game is forfeited for that"));
        }
        self.restart()?;
        self.ask(questions, answers)
    }

    fn exchange<'a, P: Position + 'a>(
        &mut self,
        questions: impl Questions<'a, P>,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        let mut connection = self.connection.take().expect("the bot has started");
        let outcome = connection.ask(questions, answers);
        self.died_unasked = matches!(&outcome, Err(Stop::Fault(fault)) if fault.kind == FaultKind::Crash)
            && connection.has_read_nothing_new();
        match outcome {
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
