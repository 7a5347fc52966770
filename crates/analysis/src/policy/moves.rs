//! What a bot plays at every position, and how likely each move is.

use anyhow::{Result, ensure};
use ishitori_core::Move;
use ishitori_strategies::{Builtin, Strategy};

use super::choice::Choice;
use super::method::Method;
use super::samples::{Samples, Sampling};
use crate::asking::{Fault, FaultKind, Subject};
use crate::plan::Limits;
use crate::positions::{Cases, StateSpace};
use crate::progress::Progress;
use crate::text::quoted;
use crate::variants::Variant;

pub enum Policy {
    Builtin(Builtin),
    Sampled(Samples),
}

/// Reads a policy, position by position.
pub struct Chooser<'a, G: Variant> {
    game: &'a G,
    source: MoveSource<'a, G>,
    choice: Choice,
}

enum MoveSource<'a, G> {
    Builtin(Box<Strategy<G>>),
    Sampled(&'a Samples),
}

impl Policy {
    /// Any legal move. As an opponent whose best move is taken, it stands for anyone.
    pub const RANDOM: Policy = Policy::Builtin(Builtin::Random);

    /// Unless the bot is a built-in, asks it about every case.
    pub fn learn<G: Variant>(
        cases: &dyn Cases<G>,
        bot: &mut Subject<G>,
        limits: Limits,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Policy> {
        match bot.builtin {
            Some(builtin) => Ok(Policy::Builtin(builtin)),
            None => Samples::take(cases, bot.respondent, sampling, limits, progress)
                .map(Policy::Sampled),
        }
    }

    /// The same for every position, for a bot whose move depends on nothing else.
    pub fn learn_all<G: Variant>(
        states: &StateSpace<G>,
        bot: &mut Subject<G>,
        limits: Limits,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Policy> {
        ensure!(
            !bot.respondent.wants_last_move(),
            "bot {} wants the last move, so the position alone does not tell how it plays\n\
             help: play games with it, or let `referee compare` spot-check it",
            quoted(bot.name)
        );
        Policy::learn(states, bot, limits, sampling, progress)
    }

    /// Whether it is sampled, and has given several answers at some position.
    pub fn varies(&self) -> bool {
        matches!(self, Policy::Sampled(samples) if samples.varies())
    }

    /// If it varies, what another sampling might have found.
    pub fn resampled(&self, seed: u64) -> Option<Policy> {
        match self {
            Policy::Sampled(samples) if samples.varies() => {
                Some(Policy::Sampled(samples.resampled(seed)))
            }
            _ => None,
        }
    }

    pub fn method(&self) -> Method {
        match self {
            Policy::Builtin(_) => Method::Exact,
            Policy::Sampled(_) => Method::Sampled,
        }
    }

    /// The ranks below this one are known: all, unless the bot passed `max_faults`.
    pub fn known<G: Variant>(&self, cases: &dyn Cases<G>) -> usize {
        match self {
            Policy::Builtin(_) => cases.all().end,
            Policy::Sampled(samples) => samples.positions(),
        }
    }

    pub fn is_complete<G: Variant>(&self, cases: &dyn Cases<G>) -> bool {
        self.known(cases) == cases.all().end
    }

    pub fn chooser<'a, G: Variant>(&'a self, game: &'a G) -> Chooser<'a, G> {
        let source = match self {
            Policy::Builtin(builtin) => {
                MoveSource::Builtin(Box::new(builtin.strategy(game).expect("it was started")))
            }
            Policy::Sampled(samples) => MoveSource::Sampled(samples),
        };
        Chooser { game, source, choice: Choice::default() }
    }
}

impl<G: Variant> Chooser<'_, G> {
    pub fn at(&mut self, rank: usize, position: &G::Position) -> &Choice {
        let choice = &mut self.choice;
        choice.ranges.clear();
        (choice.fault, choice.total) = (None, 0);
        match &mut self.source {
            MoveSource::Sampled(samples) => samples.fill(rank, choice),
            MoveSource::Builtin(strategy) => {
                for &takes in strategy.moves(position) {
                    match self.game.check(position, Move { heap: takes.heap, take: takes.min }) {
                        Ok(()) => choice.play(takes, 1),
                        Err(_) => choice.forfeit(FaultKind::Illegal, takes.count()),
                    }
                }
            }
        }
        choice
    }

    /// The first fault at a position in full, if it was kept, and the seed if that matters.
    pub fn fault(&mut self, rank: usize, position: &G::Position) -> Option<(Option<u64>, Fault)> {
        match &mut self.source {
            MoveSource::Sampled(samples) => {
                samples.fault(rank).map(|(seed, fault)| (Some(*seed), fault.clone()))
            }
            MoveSource::Builtin(strategy) => strategy.moves(position).iter().find_map(|takes| {
                let mv = takes.moves().next()?;
                Some((None, Fault::check(self.game, position, mv).err()?))
            }),
        }
    }
}
