//! Any kind of bot, ready to be asked.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use ishitori_core::Move;
use ishitori_strategies::{Builtin, Strategy};

use super::external::ExternalBot;
use super::{Fault, FaultKind, Launcher, Startup, Stop};
use crate::plan::GameSettings;
use crate::variants::Variant;

pub enum Player<G: Variant> {
    Builtin(Box<Strategy<G>>),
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
            None => {
                Player::External(Box::new(ExternalBot::new(launcher.clone(), settings.clone())))
                    .started()
            }
        }
    }

    pub(super) fn builtin(builtin: Builtin, game: &G) -> Startup<Player<G>> {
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

    /// Appends a move, not yet checked, for each unfinished position and its seed,
    /// and adds the time that they took to `spent`.
    ///
    /// A fault concerns the first question left without a move. The rest may then be
    /// asked again, which restarts the bot.
    #[inline]
    pub fn ask<'a>(
        &mut self,
        questions: impl ExactSizeIterator<Item = (&'a G::Position, u64)>,
        moves: &mut Vec<Move>,
        spent: &mut Duration,
    ) -> Result<(), Stop>
    where
        G::Position: 'a,
    {
        if let Player::External(external) = self {
            restart(external)?;
        }
        let began = Instant::now();
        let outcome = match self {
            Player::Builtin(strategy) => {
                strategy.choose_each(questions, moves);
                Ok(())
            }
            Player::External(external) => external.ask(questions, moves),
        };
        *spent += began.elapsed();
        outcome
    }

    /// Asks about one position, and checks the move.
    pub fn ask_one(
        &mut self,
        game: &G,
        position: &G::Position,
        seed: u64,
        spent: &mut Duration,
    ) -> Result<Result<Move, Fault>> {
        let mut moves = Vec::new();
        match self.ask([(position, seed)].into_iter(), &mut moves, spent) {
            Ok(()) => Ok(Fault::check(game, position, moves[0])),
            Err(Stop::Fault(fault)) => Ok(Err(*fault)),
            Err(Stop::Halt(error)) => Err(error),
        }
    }

    /// Makes the next question meet a fresh process.
    pub fn forget(&mut self) {
        if let Player::External(external) = self {
            external.forget();
        }
    }
}

/// Starts a bot that has started before, so a refusal now is a fault.
fn restart(external: &mut ExternalBot) -> Result<(), Stop> {
    let mut fault = match external.start() {
        Ok(None) => return Ok(()),
        Ok(Some(reason)) => Fault::new(FaultKind::Crash, reason),
        Err(Stop::Fault(fault)) => *fault,
        Err(halt) => return Err(halt),
    };
    fault.detail = format!("it could not be started again: {}", fault.detail);
    Err(fault.into())
}
