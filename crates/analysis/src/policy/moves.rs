//! What a bot plays at every position, and how likely each move is.

use anyhow::{Result, ensure};
use ishitori_core::Move;
use ishitori_strategies::{Builtin, Strategy};

use super::choice::Choice;
use super::method::Method;
use super::observed::{Chance, Cutoff};
use super::sampler::{self, Interview};
use super::samples::{KeptFault, Samples};
use super::sampling::Sampling;
use crate::asking::{Fault, FaultKind, Misreading, Subject};
use crate::plan::GameSettings;
use crate::positions::{Cases, StateSpace};
use crate::progress::Progress;
use crate::text::quoted;
use crate::variants::Variant;

pub enum Policy {
    Builtin(Builtin),
    Sampled(Box<Samples>),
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

    /// Unless the bot is a built-in, asks it about every case, and finds out what its answers
    /// depend on.
    pub fn learn<G: Variant>(
        cases: &dyn Cases<G>,
        bot: &mut Subject<G>,
        settings: &GameSettings,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Policy> {
        if let Some(builtin) = bot.builtin {
            return Ok(Policy::Builtin(builtin));
        }
        let mut interview = Interview::new(cases, bot.respondent, sampling, settings);
        let mut samples = sampler::sample(&mut interview, progress)?;
        samples.influences = sampler::find_influences(&mut interview, &samples)?;
        if !samples.influences.last_move {
            samples.last_moves = None;
        }
        Ok(Policy::Sampled(samples.into()))
    }

    /// Learns the moves alone, at a few more cases of a bot that is known already.
    pub(crate) fn learn_more<G: Variant>(
        cases: &dyn Cases<G>,
        bot: &mut Subject<G>,
        settings: &GameSettings,
        sampling: Sampling,
    ) -> Result<Policy> {
        if let Some(builtin) = bot.builtin {
            return Ok(Policy::Builtin(builtin));
        }
        let sampling = Sampling { is_exhaustive: true, ..sampling };
        let mut interview = Interview::new(cases, bot.respondent, sampling, settings);
        sampler::sample(&mut interview, &Progress::hidden())
            .map(|samples| Policy::Sampled(samples.into()))
    }

    /// Learns the bot's moves at every position. It is refused if they depend on the last move.
    pub fn learn_all<G: Variant>(
        states: &StateSpace<G>,
        bot: &mut Subject<G>,
        settings: &GameSettings,
        sampling: Sampling,
        progress: &Progress,
    ) -> Result<Policy> {
        let policy = Policy::learn(states, bot, settings, sampling, progress)?;
        ensure!(
            !policy.depends_on_last_move(),
            "bot {} wants the last move, so the position alone does not tell how it plays\n\
             help: play games with it, or let `referee compare` find its mistakes",
            quoted(bot.name)
        );
        Ok(policy)
    }

    fn samples(&self) -> Option<&Samples> {
        match self {
            Policy::Builtin(_) => None,
            Policy::Sampled(samples) => Some(samples),
        }
    }

    /// Whether the bot has read the last move, and answered differently after different ones.
    pub fn depends_on_last_move(&self) -> bool {
        self.samples().is_some_and(|samples| samples.influences.last_move)
    }

    /// The last move after which the bot was seen to make a move, if last moves matter to it.
    pub(super) fn last_move_before<G: Variant>(
        &self,
        cases: &dyn Cases<G>,
        rank: usize,
        mv: Move,
    ) -> Option<Move> {
        let samples = self.samples()?;
        samples.last_move_before(rank, mv, &cases.game().last_moves(&cases.position(rank)))
    }

    /// `has_a_choice` tells whether a built-in has several moves at some position.
    pub(crate) fn chance(&self, has_a_choice: bool) -> Chance {
        match self.samples() {
            Some(samples) => samples.influences.chance,
            None if has_a_choice => Chance::Seeded,
            None => Chance::None,
        }
    }

    /// What explains the bot's illegal moves, if anything does.
    pub(crate) fn misreading(&self) -> Option<Misreading> {
        self.samples()?.misreading
    }

    /// A number that the positions share whose first faults have one cause. It is `None` for all
    /// faults of a built-in, and for all illegal moves that a misreading explains.
    pub(crate) fn cause_of_fault(&self, rank: usize) -> Option<u8> {
        let Samples { causes, misreading, .. } = self.samples()?;
        let is_misread = |number| misreading.is_some() && causes.kind(number) == FaultKind::Illegal;
        causes.number_at(rank).filter(|&number| !is_misread(number))
    }

    /// Whether one answer stands for all seeds at some positions, where the bot drew no chance.
    pub(crate) fn has_unasked_seeds(&self) -> bool {
        self.samples().is_some_and(|samples| samples.has_unasked_seeds)
    }

    /// Why asking stopped early, if it did.
    pub(crate) fn cutoff(&self) -> Option<Cutoff> {
        self.samples()?.cutoff
    }

    /// Whether the bot was sampled, and gave several answers at some position.
    pub fn varies(&self) -> bool {
        matches!(self, Policy::Sampled(samples) if samples.varies())
    }

    /// What another sampling might have found. `None` unless the bot varies its answers.
    pub(crate) fn resampled(&self, seed: u64) -> Option<Policy> {
        match self {
            Policy::Sampled(samples) if samples.varies() => {
                Some(Policy::Sampled(samples.resampled(seed).into()))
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

    /// Whether the bot was asked all that it was to be asked.
    pub fn is_complete(&self) -> bool {
        self.cutoff().is_none()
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
            MoveSource::Sampled(samples) => {
                samples.causes.example_at(rank).or(samples.faults.at(rank)).cloned()
            }
            MoveSource::Builtin(strategy) => strategy.moves(position).iter().find_map(|takes| {
                let mv = takes.moves().next()?;
                let fault = Fault::check(self.game, position, mv).err()?;
                Some(KeptFault { seed: None, last_move: None, fault })
            }),
        }
    }
}
