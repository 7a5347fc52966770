//! A bot in a process of its own, which is started again after a fault.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use ishitori_analysis::asking::{Answers, Fault, FaultKind, Question, Questions, Startup, Stop};
use ishitori_analysis::plan::GameSettings;
use ishitori_analysis::variants::Variant;

use super::entrant::Entrant;
use super::first_start::first_start;
use super::new_game::try_new_game;
use super::protocol::{Connection, Start};

/// A program that stays busy after so many exchanges in a row is not waited for again.
const MOST_WAITS: u32 = 3;

pub struct ExternalBot {
    pub(super) entrant: Arc<Entrant>,
    settings: GameSettings,
    connection: Option<Box<Connection>>,
    /// Whether its last exchange found a program dead that had answered before, and had read
    /// nothing since.
    died_unasked: bool,
    shows_its_chance: bool,
}

impl ExternalBot {
    /// A bot that is not started yet.
    pub fn new(entrant: Arc<Entrant>, settings: GameSettings) -> ExternalBot {
        ExternalBot {
            entrant,
            settings,
            connection: None,
            died_unasked: false,
            shows_its_chance: false,
        }
    }

    /// Starts the process unless it runs.
    fn start(&mut self) -> anyhow::Result<Startup<()>> {
        if self.connection.is_some() {
            return Ok(Startup::Ready(()));
        }
        Ok(match self.open().map_err(|error| self.blame_the_system(error))? {
            Start::Ready(connection) => {
                self.shows_its_chance = connection.shows_its_chance();
                self.connection = Some(connection);
                Startup::Ready(())
            }
            Start::Declined(refusal) => Startup::Declined(refusal),
            Start::Failed(fault) | Start::Silent(fault) => Startup::Failed(fault),
        })
    }

    fn open(&self) -> anyhow::Result<Start> {
        let entrant = &self.entrant;
        if let Some(launch) = entrant.chosen() {
            return Ok(entrant.keep_to(launch, entrant.open(launch, &self.settings, false)?));
        }
        let ways = match entrant.ways() {
            Ok(ways) => ways,
            Err(stop) => return stop.into_fault().map(Start::Failed),
        };
        match first_start(entrant, ways, &self.settings)? {
            // A watched program can neither trace nor gain rights, which some runtimes must.
            Start::Silent(fault) if fault.kind == FaultKind::Crash && entrant.stop_watching() => {
                first_start(entrant, ways, &self.settings)
            }
            start => Ok(start),
        }
    }

    /// Adds to an error of the system's which of its limits to raise.
    fn blame_the_system(&self, error: anyhow::Error) -> anyhow::Error {
        let help = match error.downcast_ref().map(std::io::Error::kind) {
            None => return error,
            Some(std::io::ErrorKind::FileTooLarge) => {
                "raise the limit on a file's size (`ulimit -f`) to 1 MiB or more; memory that is \
                 shared with a bot counts as a file"
            }
            Some(_) => {
                "raise the limits (`ulimit -n`, `ulimit -u`), or lower --jobs or --max-processes"
            }
        };
        let label = self.entrant.bot.label();
        anyhow::anyhow!("the referee cannot start a process for {label}: {error:#}\nhelp: {help}")
    }

    /// Starts a bot for some rules, which it may decline.
    pub fn start_for<G: Variant>(&mut self, game: &G) -> anyhow::Result<Startup<()>> {
        let is_running = self.connection.is_some();
        let startup = self.start()?;
        let is_program = self.connection.as_ref().is_some_and(|connection| connection.is_program());
        if is_running || !is_program || !self.settings.rules.are_new_to_old_bots() {
            return Ok(startup);
        }
        let outcome = try_new_game(game, |question| {
            self.restart()?;
            self.exchange(game, [question].into_iter(), &mut Answers::default())
        })?;
        self.forget();
        outcome.map_or_else(|| self.start(), |refusal| Ok(Startup::Declined(refusal)))
    }

    /// Starts a bot that has started before, so a refusal now is a fault.
    pub fn restart(&mut self) -> Result<(), Stop> {
        let mut fault = match self.start().map_err(Stop::Halt)? {
            Startup::Ready(()) => return Ok(()),
            Startup::Declined(refusal) => Fault::new(FaultKind::Crash, refusal.reason),
            Startup::Failed(fault) => fault,
        };
        fault.detail = format!("it could not be started again: {}", fault.detail);
        Err(fault.into())
    }

    /// Whether it fills in [`Answers::draws`].
    pub fn shows_its_chance(&self) -> bool {
        self.shows_its_chance
    }

    /// What its running process has printed since this was last called.
    pub fn take_printed(&mut self) -> anyhow::Result<String> {
        self.connection.as_mut().map_or(Ok(String::new()), |open| open.process.take_stderr())
    }

    /// Ends a process that has stopped, and gives the cause in full.
    fn explain(&self, connection: Connection, stop: Stop) -> Stop {
        let explained = connection.explain(stop).and_then(|fault| {
            // A library that is overwritten while it is loaded crashes, through no fault of its own.
            self.entrant
                .chosen()
                .map_or(Ok(()), |launch| self.entrant.require_unchanged(launch))?;
            Ok(fault)
        });
        explained.map_or_else(Stop::Halt, Stop::from)
    }

    /// Appends the answers of a bot that has started. A fault concerns the first question
    /// that is left without one.
    pub fn ask<'a, G: Variant>(
        &mut self,
        game: &G,
        questions: impl Questions<'a, G::Position>,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        let before = answers.moves.len();
        let is_program = self.connection.as_ref().is_some_and(|connection| connection.is_program());
        let outcome = match self.exchange(game, questions.clone(), answers) {
            Err(Stop::Fault(_)) if self.died_unasked => {
                return self.ask_afresh(game, questions, answers);
            }
            outcome => outcome,
        };
        self.entrant.require_intact().map_err(Stop::Halt)?;
        let given = answers.moves.len() - before;
        // Only a program can die between an answer and the next question.
        let last = given.checked_sub(1).filter(|_| is_program);
        let last = last.and_then(|last| questions.clone().nth(last));
        let outcome = outcome.and_then(|()| last.map_or(Ok(()), |last| self.confirm(game, last)));
        let Err(Stop::Fault(fault)) = outcome else { return outcome };
        let is_all_answered = given == questions.len();
        if let Some(last) = last.filter(|_| fault.kind == FaultKind::Crash)
            && let Some(mut own) =
                if is_all_answered { Some(fault.clone()) } else { self.dies_after(game, last)? }
        {
            answers.truncate(before + given - 1);
            own.detail += ", just after it had answered";
            return Err(Stop::Fault(own));
        }
        // If it went wrong in another way after its last answer, no position is to blame.
        if is_all_answered { Ok(()) } else { Err(Stop::Fault(fault)) }
    }

    /// Makes sure that a program has survived its last answer, before the move counts.
    fn confirm<G: Variant>(&mut self, game: &G, last: Question<G::Position>) -> Result<(), Stop> {
        let habits = &self.entrant.habits;
        if habits.dies_late.load(Relaxed) {
            return self.exchange(game, [last].into_iter(), &mut Answers::default());
        } else if habits.stays_busy.load(Relaxed) >= MOST_WAITS {
            return Ok(());
        }
        let mut connection = self.connection.take().expect("the bot has started");
        match connection.process.settle() {
            Ok(true) => habits.stays_busy.store(0, Relaxed),
            Ok(false) => drop(habits.stays_busy.fetch_add(1, Relaxed)),
            Err(stop) => return Err(self.explain(*connection, stop)),
        }
        self.connection = Some(connection);
        Ok(())
    }

    /// The fault of a fresh process, if it answers a question once and then dies.
    fn dies_after<G: Variant>(
        &mut self,
        game: &G,
        question: Question<G::Position>,
    ) -> Result<Option<Box<Fault>>, Stop> {
        let mut answers = Answers::default();
        match self
            .restart()
            .and_then(|()| self.exchange(game, [question; 2].into_iter(), &mut answers))
        {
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
    fn ask_afresh<'a, G: Variant>(
        &mut self,
        game: &G,
        questions: impl Questions<'a, G::Position>,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        self.entrant.habits.dies_late.store(true, Relaxed);
        let warning = "died between two requests; no game is forfeited for that";
        self.entrant.spawner.owner.warn_once("dies late", warning);
        self.restart()?;
        self.ask(game, questions, answers)
    }

    fn exchange<'a, G: Variant>(
        &mut self,
        game: &G,
        questions: impl Questions<'a, G::Position>,
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        let mut connection = self.connection.take().expect("the bot has started");
        let outcome = connection.ask(game, questions, answers);
        self.died_unasked = matches!(&outcome, Err(Stop::Fault(fault)) if fault.kind == FaultKind::Crash)
            && connection.has_read_nothing_new();
        match outcome {
            Ok(()) => self.connection = Some(connection),
            Err(stop) => return Err(self.explain(*connection, stop)),
        }
        Ok(())
    }

    /// Tells the process to exit, without waiting for that.
    pub fn hang_up(&mut self) {
        if let Some(connection) = &mut self.connection {
            connection.hang_up();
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
