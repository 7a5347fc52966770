//! What a bot plays at every position, and how likely each move is.

use anyhow::{Result, ensure};
use ishitori_core::{Move, Takes};
use ishitori_strategies::{Builtin, Strategy};
use serde::Serialize;

use super::sample::{Samples, Sampling};
use super::{Cases, StateSpace};
use crate::context::Progress;
use crate::plan::{Bot, Limits};
use crate::players::{Fault, FaultKind, Player};
use crate::variants::Variant;

/// Where figures come from.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    /// From games.
    #[default]
    Played,
    /// From the known move sets of built-ins.
    Exact,
    /// From a few answers at each position.
    Sampled,
    /// From answers at some drawn positions.
    Spot,
}

pub enum Policy {
    Builtin(Builtin),
    Sampled(Samples),
}

/// A bot's answers at one position, weighted in whole numbers.
#[derive(Default)]
pub struct Choice {
    /// Legal moves, and the weight of each move in a range.
    pub ranges: Vec<(Takes, u32)>,
    /// The kind of its first fault, and the weight of all of them.
    pub fault: Option<(FaultKind, u32)>,
    pub total: u32,
}

impl Choice {
    pub fn play(&mut self, takes: Takes, weight: u32) {
        self.ranges.push((takes, weight));
        self.total += takes.count() * weight;
    }

    /// The weight of some moves, which are in the order of its own.
    pub fn weight_of(&self, moves: &[Takes]) -> u32 {
        let (mut weight, mut rest) = (0, moves);
        for &(own, each) in &self.ranges {
            let before = |takes: &Takes| (takes.heap, takes.max) < (own.heap, own.min);
            rest = &rest[rest.iter().take_while(|takes| before(takes)).count()..];
            let shared =
                rest.iter().take_while(|takes| takes.heap == own.heap && takes.min <= own.max);
            weight += each
                * shared
                    .map(|takes| takes.max.min(own.max) + 1 - takes.min.max(own.min))
                    .sum::<u32>();
        }
        weight
    }

    pub fn forfeit(&mut self, kind: FaultKind, weight: u32) {
        self.fault.get_or_insert((kind, 0)).1 += weight;
        self.total += weight;
    }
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
    pub(super) fn learn<G: Variant>(
        cases: &dyn Cases<G>,
        bot: &Bot,
        player: &mut Player<G>,
        limits: Limits,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Policy> {
        match bot.builtin() {
            Some(builtin) => Ok(Policy::Builtin(builtin)),
            None => Samples::take(cases, player, sampling, limits, progress).map(Policy::Sampled),
        }
    }

    /// The same for every position, for a bot whose move depends on nothing else.
    pub(super) fn learn_all<G: Variant>(
        states: &StateSpace<G>,
        bot: &Bot,
        mut player: Player<G>,
        limits: Limits,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Policy> {
        ensure!(
            !player.wants_last_move(),
            "{} wants the last move, so the position alone does not tell how it plays\n\
             help: play games with it, or let `referee compare` spot-check it",
            bot.label()
        );
        Policy::learn(states, bot, &mut player, limits, sampling, progress)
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
    pub(super) fn known<G: Variant>(&self, cases: &dyn Cases<G>) -> usize {
        match self {
            Policy::Builtin(_) => cases.all().end,
            Policy::Sampled(samples) => samples.positions(),
        }
    }

    pub(super) fn is_complete<G: Variant>(&self, cases: &dyn Cases<G>) -> bool {
        self.known(cases) == cases.all().end
    }

    pub(super) fn chooser<'a, G: Variant>(&'a self, game: &'a G) -> Chooser<'a, G> {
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
