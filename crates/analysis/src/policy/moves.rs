//! What a bot plays at every position, and how likely each move is.

use anyhow::{Result, ensure};
use ishitori_core::Move;
use ishitori_strategies::{Builtin, Strategy};

use super::choice::Choice;
use super::method::Method;
use super::sampler;
use super::samples::{KeptFault, Samples};
use super::sampling::Sampling;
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
    /// Plays any legal move. Searches also use it to list all the replies of an opponent.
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
            None => sampler::sample(cases, bot.respondent, sampling, limits, progress)
                .map(Policy::Sampled),
        }
    }

    /// Learns the bot's moves at every position. A bot that wants the last move is refused.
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

    /// Whether the bot was sampled, and gave several answers at some position.
    pub fn varies(&self) -> bool {
        matches!(self, Policy::Sampled(samples) if samples.varies())
    }

    /// What another sampling might have found. `None` unless the bot varies its answers.
    pub(crate) fn resampled(&self, seed: u64) -> Option<Policy> {
        match self {
            Policy::Sampled(samples) if samples.varies() => {
                Some(Policy::Sampled(samples.resampled(seed)))
            }
            _ => None,
        }
    }

    pub(crate) fn method(&self) -> Method {
        match self {
            Policy::Builtin(_) => Method::Exact,
            Policy::Sampled(_) => Method::Sampled,
        }
    }

    /// How many cases, from the first, have known answers: all, unless asking stopped early.
    pub(crate) fn known<G: Variant>(&self, cases: &dyn Cases<G>) -> usize {
        match self {
            Policy::Builtin(_) => cases.all().end,
            Policy::Sampled(samples) => samples.positions(),
        }
    }

    pub fn is_complete<G: Variant>(&self, cases: &dyn Cases<G>) -> bool {
        self.known(cases) == cases.all().end
    }

    pub(crate) fn chooser<'a, G: Variant>(&'a self, game: &'a G) -> Chooser<'a, G> {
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
        choice.clear();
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

    /// The first fault at a position, if more than its kind was kept.
    pub(super) fn first_fault(&mut self, rank: usize, position: &G::Position) -> Option<KeptFault> {
        match &mut self.source {
            MoveSource::Sampled(samples) => samples.fault(rank).cloned(),
            MoveSource::Builtin(strategy) => strategy.moves(position).iter().find_map(|takes| {
                let mv = takes.moves().next()?;
                let fault = Fault::check(self.game, position, mv).err()?;
                Some(KeptFault { seed: None, fault })
            }),
        }
    }
}
