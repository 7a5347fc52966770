//! A started bot of any kind: built-in, lookup table or process.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use ishitori_analysis::asking::{
    Answers, AnyTableBot, BotHandle, Fault, Question, Questions, Refusal, Startup, Stop, Subject,
    TableBot,
};
use ishitori_analysis::plan::{BotSpec, GameSettings};
use ishitori_analysis::positions::StateSpace;
use ishitori_analysis::progress::Progress;
use ishitori_analysis::rates::Exploit;
use ishitori_analysis::text::printable;
use ishitori_analysis::variants::Variant;
use ishitori_core::Move;
use ishitori_strategies::Strategy;

use crate::resolve::ResolvedBot;
use crate::session::Session;

pub enum Player<G: Variant> {
    Builtin(Box<Strategy<G>>),
    Table(Arc<dyn TableBot<G>>),
    Process(Box<Session>, Box<G>),
}

impl<G: Variant> Player<G> {
    /// Starts a bot for a game whose rules `settings` holds.
    #[inline(never)]
    pub fn open(
        game: &G,
        bot: &Arc<ResolvedBot>,
        settings: &GameSettings,
    ) -> Result<Startup<Player<G>>> {
        match bot.spec.exploit {
            true => Ok(learn_exploit(game, bot, settings)?.map(|it| Player::Table(it.for_game()))),
            false => Player::open_target(game, bot, settings),
        }
    }

    /// Starts the bot itself, even where it is entered as the target of an exploit.
    fn open_target(
        game: &G,
        bot: &Arc<ResolvedBot>,
        settings: &GameSettings,
    ) -> Result<Startup<Player<G>>> {
        if let Some(builtin) = bot.spec.source.builtin() {
            return Ok(match builtin.strategy(game) {
                Some(strategy) => Startup::Ready(Player::Builtin(Box::new(strategy))),
                None => Startup::Declined(Refusal::of_builtin(builtin)),
            });
        }
        let mut session = Box::new(Session::new(bot.clone(), settings.clone(), None));
        Ok(session.start()?.map(|()| Player::Process(session, Box::new(game.clone()))))
    }

    fn session(&self) -> Option<&Session> {
        if let Player::Process(session, _) = self { Some(session) } else { None }
    }

    /// Appends an answer for each question, and adds the time that they took to `spent`.
    ///
    /// A fault belongs to the first unanswered question. The remaining questions may then be asked
    /// again, which restarts the bot.
    #[inline]
    pub fn ask<'a>(
        &mut self,
        questions: impl Questions<'a, G::Position>,
        answers: &mut Answers,
        spent: &mut Duration,
    ) -> Result<(), Stop> {
        if let Player::Process(session, _) = self {
            session.restart()?;
        }
        let began = Instant::now();
        let outcome = match self {
            Player::Builtin(strategy) => {
                let questions = questions.map(|each| (each.position, each.seed));
                strategy.choose_each(questions, &mut answers.moves);
                Ok(())
            }
            Player::Table(bot) => {
                questions.for_each(|question| answers.push(bot.answer(question)));
                Ok(())
            }
            Player::Process(session, game) => session.ask(&**game, questions, answers),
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
            Err(stop) => stop.into_fault().map(Err),
        }
    }

    /// Wraps this player, which runs `bot`, for the analysis crate to examine.
    pub fn as_subject<'a>(&'a mut self, bot: &'a BotSpec) -> Subject<'a, G> {
        Subject { name: &bot.name, builtin: bot.builtin(), handle: self }
    }

    /// Stops the bot's process, so that the next question goes to a fresh one.
    pub fn stop(&mut self) {
        if let Player::Process(session, _) = self {
            session.stop();
        }
    }
}

impl<G: Variant> BotHandle<G> for Player<G> {
    fn answer(
        &mut self,
        questions: &[Question<G::Position>],
        answers: &mut Answers,
    ) -> Result<(), Stop> {
        self.ask(questions.iter().copied(), answers, &mut Duration::default())
    }

    /// Whether the bot has requested the opponent's last move in any handshake so far.
    fn wants_last_move(&self) -> bool {
        match self {
            Player::Builtin(_) => false,
            Player::Table(bot) => bot.wants_last_move(),
            Player::Process(session, _) => session.state().wants_last_move.load(Relaxed),
        }
    }

    fn has_read_last_move(&self) -> bool {
        self.session().is_some_and(|session| session.state().has_read_last_move.load(Relaxed))
    }

    fn reports_randomness(&self) -> bool {
        self.session().is_some_and(|session| session.features().reports_randomness)
    }

    fn restart(&mut self) -> Result<()> {
        if let Player::Process(session, _) = self { session.refresh() } else { Ok(()) }
    }

    fn time_held_up(&self) -> Duration {
        self.session().map_or(Duration::ZERO, |session| session.state().time_held_up())
    }

    fn take_printed(&mut self) -> Result<String> {
        if let Player::Process(session, _) = self {
            session.take_printed()
        } else {
            Ok(String::new())
        }
    }
}

/// Asks a bot about every position, and returns an opponent that exploits its mistakes.
pub fn learn_exploit<G: Variant>(
    game: &G,
    bot: &Arc<ResolvedBot>,
    settings: &GameSettings,
) -> Result<Startup<AnyTableBot>> {
    let Ok(states) = StateSpace::new(game) else {
        let detail = "it must know its target at every position, and the game has more than the \
                      limit of 10 million";
        let hint = "choose a smaller game, or enter `perfect`";
        return Ok(Startup::Failed(Fault::failure(detail, hint)));
    };
    let target = BotSpec { exploit: false, ..bot.spec.clone() };
    Player::open_target(game, bot, settings)?.try_map(|mut player| {
        let target = &mut player.as_subject(&target);
        Ok(AnyTableBot::new(Exploit::learn(states, target, settings, &Progress::hidden())?))
    })
}

/// Calls `open` with each of `games` until the bot does not decline. If it declines them all,
/// returns the first game and its refusal.
pub fn first_played<S, T>(
    games: &[S],
    mut open: impl FnMut(&S) -> Result<Startup<T>>,
) -> Result<(&S, Startup<T>)> {
    let mut refusal = None;
    for game in games {
        match open(game)? {
            declined @ Startup::Declined(_) => refusal = refusal.or(Some((game, declined))),
            startup => return Ok((game, startup)),
        }
    }
    Ok(refusal.expect("there is always a game to try"))
}

/// The started bot, or an error that says why there is none.
pub fn require_started<T>(
    startup: Startup<T>,
    bot: &BotSpec,
    settings: &GameSettings,
) -> Result<T> {
    match startup {
        Startup::Ready(ready) => Ok(ready),
        Startup::Declined(refusal) => Err(anyhow!(
            "{} does not play {}: {}\nhelp: {}",
            bot.label(),
            settings.rules,
            printable(&refusal.reason),
            printable(refusal.advice())
        )),
        Startup::Failed(fault) => Err(anyhow!("{} cannot start: {fault}", bot.label())),
    }
}
