//! Any kind of bot, ready to be asked.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use ishitori_core::{Game, Move};
use ishitori_strategies::{Builtin, Strategy};

use super::remote::Remote;
use super::{Dossier, Fault, FaultKind, Stop, Terms};
use crate::plan::Bot;
use crate::text::printable;

pub enum Player<G: Game> {
    Builtin(Box<Strategy<G>>),
    Remote(Box<Remote>),
}

/// How starting a bot went.
pub enum Opened<T> {
    Ready(T),
    /// It does not play the rules, for this reason.
    Declined(String),
    Failed(Fault),
}

impl<T> Opened<T> {
    pub fn try_map<U>(self, convert: impl FnOnce(T) -> Result<U>) -> Result<Opened<U>> {
        Ok(match self {
            Opened::Ready(ready) => Opened::Ready(convert(ready)?),
            Opened::Declined(reason) => Opened::Declined(reason),
            Opened::Failed(fault) => Opened::Failed(fault),
        })
    }

    /// The bot, for a command that can do nothing without it.
    pub fn required(self, bot: &Bot, terms: &Terms) -> Result<T> {
        match self {
            Opened::Ready(ready) => Ok(ready),
            Opened::Declined(reason) => Err(anyhow!(
                "{} does not play {}: {}\nhelp: choose other rules, such as with --game",
                bot.label(),
                terms.rules,
                printable(&reason)
            )),
            Opened::Failed(fault) => Err(anyhow!("{} cannot start: {fault}", bot.label())),
        }
    }
}

impl<G: Game> Player<G> {
    /// Starts a bot for a game whose rules `terms` holds.
    pub fn open(game: &G, dossier: &Arc<Dossier>, terms: &Terms) -> Result<Opened<Player<G>>> {
        match dossier.bot.builtin() {
            Some(builtin) => Ok(Player::builtin(builtin, game)),
            None => Player::Remote(Box::new(Remote::new(dossier.clone(), terms.clone()))).started(),
        }
    }

    pub(super) fn builtin(builtin: Builtin, game: &G) -> Opened<Player<G>> {
        match builtin.strategy(game) {
            Some(strategy) => Opened::Ready(Player::Builtin(Box::new(strategy))),
            None => Opened::Declined(format!("it plays only {}", builtin.rules_played())),
        }
    }

    pub(super) fn started(mut self) -> Result<Opened<Player<G>>> {
        let Player::Remote(remote) = &mut self else { return Ok(Opened::Ready(self)) };
        match remote.start() {
            Ok(None) => Ok(Opened::Ready(self)),
            Ok(Some(reason)) => Ok(Opened::Declined(reason)),
            Err(Stop::Fault(fault)) => Ok(Opened::Failed(*fault)),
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
        if let Player::Remote(remote) = self {
            restart(remote)?;
        }
        let began = Instant::now();
        let outcome = match self {
            Player::Builtin(strategy) => {
                strategy.choose_each(questions, moves);
                Ok(())
            }
            Player::Remote(remote) => remote.ask(questions, moves),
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
        if let Player::Remote(remote) = self {
            remote.forget();
        }
    }
}

/// Starts a bot that has started before, so a refusal now is a fault.
fn restart(remote: &mut Remote) -> Result<(), Stop> {
    let mut fault = match remote.start() {
        Ok(None) => return Ok(()),
        Ok(Some(reason)) => Fault::new(FaultKind::Crash, reason),
        Err(Stop::Fault(fault)) => *fault,
        Err(halt) => return Err(halt),
    };
    fault.detail = format!("it could not be started again: {}", fault.detail);
    Err(fault.into())
}
