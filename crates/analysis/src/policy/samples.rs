//! The answers that a bot gave, stored compactly.

use std::collections::BTreeMap;

use ishitori_bot::Rng;
use ishitori_core::{Move, Takes};

use super::causes::Causes;
use super::choice::Choice;
use super::observed::{Cutoff, Influences};
use super::sampling::Sampling;
use crate::asking::{Fault, FaultKind, Misreading};

/// Faults at more positions than this keep only their kind, unless a map shows them.
const MOST_KEPT_FAULTS: usize = 100;

/// An answer, in few bytes, since there may be many millions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Answer {
    Move { heap: u8, take: [u8; 4] },
    Fault(FaultKind),
}

impl Answer {
    #[inline]
    pub fn legal(mv: Move) -> Answer {
        Answer::Move { heap: mv.heap as u8, take: mv.take.to_be_bytes() }
    }

    #[inline]
    pub fn as_move(self) -> Option<Move> {
        let Answer::Move { heap, take } = self else { return None };
        Some(Move { heap: heap.into(), take: u32::from_be_bytes(take) })
    }

    pub fn costs_restart(self) -> bool {
        matches!(self, Answer::Fault(kind) if kind.restarts())
    }
}

/// An answer, and how often it came at one position.
#[derive(Clone, Copy)]
struct CountedAnswer {
    answer: Answer,
    times: u16,
    /// The first sample that had this answer.
    sample: u16,
}

/// A fault in full.
#[derive(Clone)]
pub(super) struct KeptFault {
    /// The seed of the question. A built-in's fault does not depend on one.
    pub seed: Option<u64>,
    /// The last move of the question, if the bot has read any.
    pub last_move: Option<Move>,
    pub fault: Fault,
}

/// By rank, the first fault at some positions.
#[derive(Default)]
pub(super) struct KeptFaults {
    /// At the smallest positions that have one.
    whole: BTreeMap<usize, KeptFault>,
    /// At every position that a map shows, without hint and standard error.
    brief: BTreeMap<usize, KeptFault>,
}

impl KeptFaults {
    pub fn keep(&mut self, rank: usize, is_mapped: bool, describe: impl Fn() -> KeptFault) {
        if is_mapped {
            self.brief.entry(rank).or_insert_with(|| {
                let whole = describe();
                KeptFault { fault: Fault::new(whole.fault.kind, whole.fault.detail), ..whole }
            });
        }
        let is_full = self.whole.len() == MOST_KEPT_FAULTS;
        if is_full && self.whole.last_key_value().is_some_and(|(&last, _)| last < rank) {
            return;
        }
        self.whole.entry(rank).or_insert_with(describe);
        if self.whole.len() > MOST_KEPT_FAULTS {
            self.whole.pop_last();
        }
    }

    pub fn at(&self, rank: usize) -> Option<&KeptFault> {
        self.whole.get(&rank).or_else(|| self.brief.get(&rank))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Fault> {
        self.whole.values_mut().map(|kept| &mut kept.fault)
    }
}

/// A bot's answers, in order of rank.
#[derive(Default)]
pub struct Samples {
    /// The different answers at the first position, then those at the second, and so on.
    answers: Vec<CountedAnswer>,
    /// Where each position's answers end.
    ends: Vec<u32>,
    pub(super) faults: KeptFaults,
    pub(super) causes: Causes<KeptFault>,
    /// What explains its illegal moves, if it has made any.
    pub(super) misreading: Option<Misreading>,
    /// What picked the last moves, if they may have mattered to the bot.
    pub(super) last_moves: Option<Sampling>,
    /// Whether one answer stands for all seeds at some positions, where the bot drew no chance.
    pub(super) has_unasked_seeds: bool,
    pub(super) influences: Influences,
    pub(super) cutoff: Option<Cutoff>,
}

impl Samples {
    /// Adds all the answers at the next position, which are in the order of their samples.
    pub(super) fn push(&mut self, answers: &[Answer]) {
        let start = self.answers.len();
        for (sample, &answer) in (0..=u16::MAX).zip(answers) {
            match self.answers[start..].binary_search_by_key(&answer, |counted| counted.answer) {
                Ok(at) => self.answers[start + at].times += 1,
                Err(at) => {
                    self.answers.insert(start + at, CountedAnswer { answer, times: 1, sample })
                }
            }
        }
        self.ends.push(self.answers.len() as u32);
    }

    /// Adds the next position, at which there is only one answer.
    pub(super) fn push_repeated(&mut self, answer: Answer, times: u16) {
        self.answers.push(CountedAnswer { answer, times, sample: 0 });
        self.ends.push(self.answers.len() as u32);
    }

    /// How many positions were asked about.
    pub(super) fn positions(&self) -> usize {
        self.ends.len()
    }

    /// The number of different answers at a position, summed over the positions.
    pub(super) fn different_answers(&self) -> usize {
        self.answers.len()
    }

    pub(super) fn varies(&self) -> bool {
        self.different_answers() > self.positions()
    }

    pub(super) fn varies_at(&self, rank: usize) -> bool {
        self.at(rank).len() > 1
    }

    pub(super) fn restarts_at(&self, rank: usize) -> bool {
        self.at(rank).iter().any(|counted| counted.answer.costs_restart())
    }

    /// Whether these are the answers at a position, in any order.
    pub(super) fn has_exactly(&self, rank: usize, answers: &[Answer]) -> bool {
        let mut sorted = answers.to_vec();
        sorted.sort_unstable();
        self.each_at(rank).eq(sorted)
    }

    /// The last move with which the bot first made a move, if last moves may have mattered to it.
    pub(super) fn last_move_before(
        &self,
        rank: usize,
        mv: Move,
        candidates: &[Takes],
    ) -> Option<Move> {
        let counted = self.at(rank).iter().find(|counted| counted.answer == Answer::legal(mv))?;
        self.last_moves?.last_move(rank, counted.sample, candidates)
    }

    /// A bootstrap sample: at each position, as many answers again, drawn from those given there.
    pub(super) fn resampled(&self, seed: u64) -> Samples {
        let mut rng = Rng::new(seed);
        let mut resampled = Samples::default();
        for rank in 0..self.positions() {
            let given: Vec<Answer> = self.each_at(rank).collect();
            let drawn = given.iter().map(|_| given[rng.below(given.len() as u32) as usize]);
            resampled.push(&Vec::from_iter(drawn));
        }
        resampled
    }

    /// Adds the answers at a position to `choice`.
    pub(super) fn fill(&self, rank: usize, choice: &mut Choice) {
        for &CountedAnswer { answer, times, .. } in self.at(rank) {
            match answer {
                Answer::Move { heap, take } => {
                    let mv = Move { heap: heap.into(), take: u32::from_be_bytes(take) };
                    choice.play(mv.into(), times.into());
                }
                Answer::Fault(kind) => choice.forfeit(kind, times.into()),
            }
        }
    }

    /// The answers at a position, sorted, each as often as it came.
    pub(super) fn each_at(&self, rank: usize) -> impl Iterator<Item = Answer> {
        let repeated =
            |counted: &CountedAnswer| std::iter::repeat_n(counted.answer, counted.times.into());
        self.at(rank).iter().flat_map(repeated)
    }

    fn at(&self, rank: usize) -> &[CountedAnswer] {
        let start = rank.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.answers[start as usize..self.ends[rank] as usize]
    }
}
