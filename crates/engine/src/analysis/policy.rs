//! What a bot plays at every position, and how likely each move is.

use anyhow::{Result, ensure};
use ishitori_core::{Move, Takes};
use ishitori_strategies::{Builtin, Strategy};
use serde::Serialize;

use super::StateSpace;
use super::sample::{Samples, Sampling};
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

    /// Unless the bot is a built-in, asks it about every position.
    pub fn learn<G: Variant>(
        states: &StateSpace<G>,
        bot: &Bot,
        mut player: Player<G>,
        limits: Limits,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Policy> {
        ensure!(
            !player.wants_last_move(),
            "{} wants the last move, so the position alone does not tell how it plays\nhelp: play games with it, in `referee run` without --exact",
            bot.label()
        );
        match bot.builtin() {
            Some(builtin) => Ok(Policy::Builtin(builtin)),
            None => {
                Samples::take(states, &mut player, sampling, limits, progress).map(Policy::Sampled)
            }
        }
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
    pub(super) fn known<G: Variant>(&self, states: &StateSpace<G>) -> usize {
        match self {
            Policy::Builtin(_) => states.space.count(),
            Policy::Sampled(samples) => samples.positions(),
        }
    }

    pub fn is_complete<G: Variant>(&self, states: &StateSpace<G>) -> bool {
        self.known(states) == states.space.count()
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
