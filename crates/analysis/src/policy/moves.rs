//! What a bot plays at every position, and how likely each move is.

use std::sync::Arc;
use std::time::Duration;

use ishitori_core::{Move, Takes};
use ishitori_strategies::{Builtin, Strategy};

use super::choice::Choice;
use super::observed::{Cutoff, Played, Randomness};
use super::samples::{FaultRecord, LastMoveTable, Samples};
use super::sampling::Method;
use crate::asking::{Fault, FaultKind, Misreading};
use crate::positions::Cases;
use crate::variants::Variant;

pub enum Policy {
    Builtin(Builtin),
    Sampled(Box<Samples>),
}

/// A bot's name and its policy.
#[derive(Clone)]
pub struct NamedPolicy {
    pub name: String,
    pub policy: Arc<Policy>,
}

impl NamedPolicy {
    /// The opponents that every comparison has: `perfect`, and then `random`.
    pub(crate) fn references() -> [NamedPolicy; 2] {
        [Builtin::Perfect, Builtin::Random]
            .map(|bot| NamedPolicy { name: bot.name().into(), policy: Policy::Builtin(bot).into() })
    }

    /// `perfect` and `random`, followed by the `further` opponents.
    pub(crate) fn opponents(further: &[NamedPolicy]) -> Vec<NamedPolicy> {
        NamedPolicy::references().into_iter().chain(further.iter().cloned()).collect()
    }
}

/// The ranks at which a policy has answers, in rising order.
pub enum KnownRanks {
    /// Every rank. The value is the number of ranks.
    All(usize),
    Some(Vec<u32>),
}

impl KnownRanks {
    pub fn count(&self) -> usize {
        match self {
            KnownRanks::All(count) => *count,
            KnownRanks::Some(ranks) => ranks.len(),
        }
    }

    pub fn nth(&self, index: usize) -> usize {
        match self {
            KnownRanks::All(_) => index,
            KnownRanks::Some(ranks) => ranks[index] as usize,
        }
    }

    pub fn contains(&self, rank: u32) -> bool {
        match self {
            KnownRanks::All(_) => true,
            KnownRanks::Some(ranks) => ranks.binary_search(&rank).is_ok(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        (0..self.count()).map(|index| self.nth(index))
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
    /// Plays any legal move. Searches also use it to list all the replies of an opponent.
    pub const RANDOM: Policy = Policy::Builtin(Builtin::Random);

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

    /// The bot's answer for every position and last move, if the bot is deterministic and depends
    /// on the last move.
    pub(crate) fn last_move_table(&self) -> Option<&LastMoveTable> {
        self.samples()?.last_move_table.as_ref()
    }

    /// The results of real games, if the bot's win rates cannot be computed from its answers.
    pub(crate) fn played(&self) -> Option<&Played> {
        self.samples()?.played.as_ref()
    }

    /// Whether the bot was sampled, and may give other answers with another seed.
    pub(crate) fn is_random(&self) -> bool {
        self.samples().is_some_and(Samples::is_random)
    }

    /// The number of random samples of the bot's play at a position. `None` if its play there is
    /// known exactly.
    pub(crate) fn sample_size(&self, rank: usize) -> Option<u16> {
        let samples = self.samples()?;
        samples.is_random_at(rank).then(|| samples.count_at(rank))
    }

    /// Whether none of `moves` occurs in the regular samples at a position, so that the bot made
    /// them, if at all, only in the extra samples that games added.
    pub(super) fn seen_only_in_extra_samples(&self, rank: usize, moves: &[Takes]) -> bool {
        let is_among = |mv: Move| {
            moves.iter().any(|it| it.heap == mv.heap && (it.min..=it.max).contains(&mv.take))
        };
        self.samples().filter(|samples| samples.distributions.is_none()).is_some_and(|samples| {
            let mut early = samples.different_at(rank).filter(|&(at, _)| at < samples.even_count);
            !early.any(|(_, answer)| answer.as_move().is_some_and(is_among))
        })
    }

    /// What is left of the bot's time budget, if it has one.
    pub fn time_left(&self) -> Option<Duration> {
        self.samples()?.time_left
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

    /// The kind of randomness that the bot shows. For a bot with known probabilities,
    /// `has_a_choice` says whether it has several moves at some position.
    pub(crate) fn randomness(&self, has_a_choice: bool) -> Randomness {
        match self.samples() {
            Some(samples) if samples.distributions.is_none() => samples.influences.randomness,
            _ if has_a_choice => Randomness::Seeded,
            _ => Randomness::None,
        }
    }

    /// What explains the bot's illegal moves, if anything does.
    pub(crate) fn misreading(&self) -> Option<Misreading> {
        self.samples()?.misreading
    }

    /// An ID for the cause of the first fault at a position. It is `None` for all faults of a
    /// built-in, and for all illegal moves that a misreading explains.
    pub(crate) fn cause_of_fault(&self, rank: usize) -> Option<u8> {
        let Samples { causes, misreading, .. } = self.samples()?;
        let is_misread = |number| misreading.is_some() && causes.kind(number) == FaultKind::Illegal;
        causes.number_at(rank).filter(|&number| !is_misread(number))
    }

    /// Whether some position was not asked with every seed, because the bot used no randomness
    /// there.
    pub(crate) fn has_unasked_seeds(&self) -> bool {
        self.samples()
            .is_some_and(|samples| samples.ranks().any(|rank| samples.is_deterministic(rank)))
    }

    /// Why sampling stopped early, if it did.
    pub(crate) fn cutoff(&self) -> Option<Cutoff> {
        self.samples()?.cutoff
    }

    /// Whether the bot was sampled, and gave several answers at some position.
    pub fn varies(&self) -> bool {
        matches!(self, Policy::Sampled(samples) if samples.varies())
    }

    /// A bootstrap resample of the policy. `None` unless the bot varies its answers.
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
            Policy::Sampled(samples) if samples.distributions.is_none() => Method::Sampled,
            _ => Method::Exact,
        }
    }

    /// The ranks of the positions with known answers: all, unless sampling stopped early.
    pub(crate) fn known<G: Variant>(&self, cases: &dyn Cases<G>) -> KnownRanks {
        let partial = self.samples().filter(|samples| samples.cutoff.is_some());
        let asked = |samples: &Samples| {
            samples.ranks().filter(|&rank| samples.is_asked(rank)).map(|rank| rank as u32).collect()
        };
        partial.map(asked).map_or(KnownRanks::All(cases.all().end), KnownRanks::Some)
    }

    /// Whether sampling finished without being cut off.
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
                        Err(_) => choice.forfeit(FaultKind::Illegal, takes.count().into()),
                    }
                }
            }
        }
        choice
    }

    /// The first fault at a position, if more than its kind was kept.
    pub(super) fn first_fault(
        &mut self,
        rank: usize,
        position: &G::Position,
    ) -> Option<FaultRecord> {
        match &mut self.source {
            MoveSource::Sampled(samples) => {
                samples.causes.example_at(rank).or(samples.faults.at(rank)).cloned()
            }
            MoveSource::Builtin(strategy) => strategy.moves(position).iter().find_map(|takes| {
                let mv = takes.moves().next()?;
                let fault = Fault::check(self.game, position, mv).err()?;
                Some(FaultRecord { seed: None, last_move: None, fault })
            }),
        }
    }
}
