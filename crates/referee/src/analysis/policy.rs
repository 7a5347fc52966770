//! What a bot plays at every position, and how likely each move is.

use std::sync::Arc;

use anyhow::Result;
use ishitori_core::{Game, Move, Takes};
use ishitori_strategies::{Builtin, Strategy};
use serde::Serialize;

use super::Survey;
use super::sample::{Samples, Sampling};
use crate::bots::{Dossier, Fault, FaultKind, Opened, Player, Terms};
use crate::output::Progress;

/// Where figures come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// From games.
    Played,
    /// From the known move sets of built-ins.
    Exact,
    /// From a few answers at each position.
    Sampled,
}

impl Method {
    pub fn name(self) -> &'static str {
        ["played", "exact", "sampled"][self as usize]
    }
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
pub struct Chooser<'a, G: Game> {
    game: &'a G,
    source: Source<'a, G>,
    choice: Choice,
}

enum Source<'a, G> {
    Builtin(Box<Strategy<G>>),
    Sampled(&'a Samples),
}

impl Policy {
    /// Any legal move. As an opponent whose best move is taken, it stands for anyone.
    pub const RANDOM: Policy = Policy::Builtin(Builtin::Random);

    /// Starts a bot and, unless it is a built-in, asks it about every position.
    pub fn learn<G: Game>(
        survey: &Survey<G>,
        dossier: &Arc<Dossier>,
        terms: &Terms,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Opened<Policy>> {
        Player::open(&survey.game, dossier, terms)?.try_map(|mut player| {
            match dossier.bot.builtin() {
                Some(builtin) => Ok(Policy::Builtin(builtin)),
                None => Samples::take(survey, &mut player, sampling, terms.limits, progress)
                    .map(Policy::Sampled),
            }
        })
    }

    pub fn method(&self) -> Method {
        match self {
            Policy::Builtin(_) => Method::Exact,
            Policy::Sampled(_) => Method::Sampled,
        }
    }

    /// The ranks below this one are known: all, unless the bot passed `max_faults`.
    pub(super) fn known<G: Game>(&self, survey: &Survey<G>) -> usize {
        match self {
            Policy::Builtin(_) => survey.space.count(),
            Policy::Sampled(samples) => samples.positions(),
        }
    }

    pub fn is_complete<G: Game>(&self, survey: &Survey<G>) -> bool {
        self.known(survey) == survey.space.count()
    }

    pub(super) fn chooser<'a, G: Game>(&'a self, game: &'a G) -> Chooser<'a, G> {
        let source = match self {
            Policy::Builtin(builtin) => {
                Source::Builtin(Box::new(builtin.strategy(game).expect("it was started")))
            }
            Policy::Sampled(samples) => Source::Sampled(samples),
        };
        Chooser { game, source, choice: Choice::default() }
    }
}

impl<G: Game> Chooser<'_, G> {
    pub fn at(&mut self, rank: usize, position: &G::Position) -> &Choice {
        let choice = &mut self.choice;
        choice.ranges.clear();
        (choice.fault, choice.total) = (None, 0);
        match &mut self.source {
            Source::Sampled(samples) => samples.fill(rank, choice),
            Source::Builtin(strategy) => {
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
            Source::Sampled(samples) => {
                samples.fault(rank).map(|(seed, fault)| (Some(*seed), fault.clone()))
            }
            Source::Builtin(strategy) => strategy.moves(position).iter().find_map(|takes| {
                let mv = takes.moves().next()?;
                Some((None, Fault::check(self.game, position, mv).err()?))
            }),
        }
    }
}
