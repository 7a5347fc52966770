//! Any kind of bot, ready to be asked.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use ishitori_analysis::asking::{
    Answers, Fault, Question, Questions, Respondent, Startup, Stop, Subject, TableBot,
};
use ishitori_analysis::plan::{Bot, GameSettings};
use ishitori_analysis::variants::Variant;
use ishitori_core::Move;
use ishitori_strategies::{Builtin, Strategy};

use super::external::ExternalBot;
use super::launcher::Launcher;

pub enum Player<G: Variant> {
    Builtin(Box<Strategy<G>>),
    Table(Arc<dyn TableBot<G>>),
    External(Box<ExternalBot>),
}

impl<G: Variant> Player<G> {
    /// Starts a bot for a game whose rules `settings` holds.
    pub fn open(
        game: &G,
        launcher: &Arc<Launcher>,
        settings: &GameSettings,
    ) -> Result<Startup<Player<G>>> {
        match launcher.bot.builtin() {
            Some(builtin) => Ok(Player::builtin(builtin, game)),
            None if !launcher.bot.has_process() => {
                Ok(launcher.table(game, settings)?.map(|bot| Player::Table(bot.for_game())))
            }
            None => {
                Player::External(Box::new(ExternalBot::new(launcher.clone(), settings.clone())))
                    .started()
            }
        }
    }

    fn builtin(builtin: Builtin, game: &G) -> Startup<Player<G>> {
        match builtin.strategy(game) {
            Some(strategy) => Startup::Ready(Player::Builtin(Box::new(strategy))),
            None => Startup::Declined(format!("it plays only {}", builtin.rules_played())),
        }
    }

    pub(super) fn started(mut self) -> Result<Startup<Player<G>>> {
        let Player::External(external) = &mut self else { return Ok(Startup::Ready(self)) };
        match external.start() {
            Ok(None) => Ok(Startup::Ready(self)),
            Ok(Some(reason)) => Ok(Startup::Declined(reason)),
            Err(Stop::Fault(fault)) => Ok(Startup::Failed(*fault)),
            Err(Stop::Halt(error)) => Err(error),
        }
    }

    /// Whether it has asked for the opponent's last move, at any start so far.
    pub fn wants_last_move(&self) -> bool {
        matches!(self, Player::External(external) if external.launcher.wants_last_move())
    }

    /// Appends an answer for each question, and adds the time that they took to `spent`.
    ///
    /// A fault concerns the first question left without an answer. The rest may then be
    /// asked again, which restarts the bot.
    #[inline]
    pub fn ask<'a>(
        &mut self,
        questions: impl Questions<'a, G::Position>,
        answers: &mut Answers,
        spent: &mut Duration,
    ) -> Result<(), Stop> {
        if let Player::External(external) = self {
            external.restart()?;
        }
        let began = Instant::now();
        let outcome = match self {
            Player::Builtin(strategy) => {
                strategy.choose_each(
                    questions.map(|each| (each.position, each.seed)),
                    &mut answers.moves,
                );
                Ok(())
            }
            Player::Table(bot) => {
                questions.for_each(|question| {
                    answers.push(bot.answer(question.position, question.seed))
                });
                Ok(())
            }
            Player::External(external) => external.ask(questions, answers),
        };
        *spent += began.elapsed();
        outcome
    }

    /// Asks about one position, and checks the move.
    pub fn ask_one(
        &mut self,
        game: &G,
        question: Question<G::Position>,
        spent: &mut Duration,
    ) -> Result<Result<Move, Fault>> {
        let mut answers = Answers::default();
        match self.ask([question].into_iter(), &mut answers, spent) {
            Ok(()) => Ok(answers.check(game, question.position, 0)),
            Err(Stop::Fault(fault)) => Ok(Err(*fault)),
            Err(Stop::Halt(error)) => Err(error),
        }
    }

    /// The player of `bot`, for analysis to examine.
    pub fn as_subject<'a>(&'a mut self, bot: &'a Bot) -> Subject<'a, G> {
        Subject { name: &bot.name, builtin: bot.builtin(), respondent: self }
    }

    /// Makes the next question meet a fresh process.
    pub fn forget(&mut self) {
        if let Player::External(external) = self {
            external.forget();
        }
    }
}

impl<G: Variant> Respondent<G> for Player<G> {
    fn answer(
        &mut self,
        questions: &[Question<G::Position>],
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        self.ask(questions.iter().copied(), answers, &mut Duration::default())
    }

    fn wants_last_move(&self) -> bool {
        Player::wants_last_move(self)
    }
}
