//! Any kind of bot, ready to be asked.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use ishitori_analysis::asking::{
    Answers, AnyTableBot, Fault, Question, Questions, Refusal, Respondent, Startup, Stop, Subject,
    TableBot,
};
use ishitori_analysis::plan::{Bot, GameSettings};
use ishitori_analysis::positions::StateSpace;
use ishitori_analysis::progress::Progress;
use ishitori_analysis::rates::Exploit;
use ishitori_analysis::variants::Variant;
use ishitori_core::Move;
use ishitori_strategies::{Builtin, Strategy};

use super::entrant::Entrant;
use super::external::ExternalBot;
use crate::os::threads::lock;

pub enum Player<G: Variant> {
    Builtin(Box<Strategy<G>>),
    Table(Arc<dyn TableBot<G>>),
    External(Box<ExternalBot>, Box<G>),
}

impl<G: Variant> Player<G> {
    /// Starts a bot for a game whose rules `settings` holds.
    pub fn open(
        game: &G,
        entrant: &Arc<Entrant>,
        settings: &GameSettings,
    ) -> Result<Startup<Player<G>>> {
        match entrant.bot.builtin() {
            Some(builtin) => Ok(Player::builtin(builtin, game)),
            None if !entrant.bot.has_process() => {
                Ok(Player::table(game, entrant, settings)?.map(|bot| Player::Table(bot.for_game())))
            }
            None => {
                Player::start(game, Box::new(ExternalBot::new(entrant.clone(), settings.clone())))
            }
        }
    }

    fn builtin(builtin: Builtin, game: &G) -> Startup<Player<G>> {
        match builtin.strategy(game) {
            Some(strategy) => Startup::Ready(Player::Builtin(Box::new(strategy))),
            None => Startup::Declined(Refusal::of_builtin(builtin)),
        }
    }

    /// The table of a bot that has no process, and is no built-in.
    fn table(game: &G, entrant: &Entrant, settings: &GameSettings) -> Result<Startup<AnyTableBot>> {
        if let Some(recorded) = &entrant.bot.recorded {
            return Ok(Startup::Ready(recorded.clone()));
        }
        let mut learnt = lock(&entrant.learnt);
        let table = match learnt.take().filter(|(rules, _)| *rules == settings.rules) {
            Some((_, table)) => table,
            None => Player::learn_exploit(game, entrant, settings)?,
        };
        *learnt = Some((settings.rules.clone(), table.clone()));
        Ok(table)
    }

    fn learn_exploit(
        game: &G,
        entrant: &Entrant,
        settings: &GameSettings,
    ) -> Result<Startup<AnyTableBot>> {
        let Ok(states) = StateSpace::new(game) else {
            let detail = "it must know its target at every position, and the game has more than \
                          the limit of 10 million";
            let hint = "choose a smaller game, or enter `perfect`";
            return Ok(Startup::Failed(Fault::failure(detail, hint)));
        };
        let bot = Bot { exploit: false, ..entrant.bot.clone() };
        let mut target = Entrant::new(&bot, entrant.code.clone(), &entrant.context)?;
        target.spawner.watch.clone_from(&entrant.spawner.watch);
        Player::open(game, &Arc::new(target), settings)?.try_map(|mut player| {
            let target = &mut player.as_subject(&bot);
            let exploit = Exploit::learn(states, target, settings, &Progress::hidden())?;
            Ok(AnyTableBot::new(exploit))
        })
    }

    /// A bot with a process, which is started when it is first asked.
    pub(super) fn external(game: &G, bot: Box<ExternalBot>) -> Player<G> {
        Player::External(bot, Box::new(game.clone()))
    }

    /// Starts a bot with a process, unless that runs.
    pub(super) fn start(game: &G, mut bot: Box<ExternalBot>) -> Result<Startup<Player<G>>> {
        Ok(bot.start_for(game)?.map(|()| Player::external(game, bot)))
    }

    /// Whether it has asked for the opponent's last move, at any start so far.
    pub fn wants_last_move(&self) -> bool {
        matches!(self, Player::External(external, _) if external.entrant.wants_last_move())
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
        if let Player::External(external, _) = self {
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
            Player::External(external, game) => external.ask(&**game, questions, answers),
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
        if let Player::External(external, _) = self {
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

    fn has_read_last_move(&self) -> bool {
        matches!(self, Player::External(external, _) if external.entrant.has_read_last_move())
    }

    fn shows_its_chance(&self) -> bool {
        matches!(self, Player::External(external, _) if external.shows_its_chance())
    }

    fn take_printed(&mut self) -> Result<String> {
        match self {
            Player::External(external, _) => external.take_printed(),
            Player::Builtin(_) | Player::Table(_) => Ok(String::new()),
        }
    }
}
