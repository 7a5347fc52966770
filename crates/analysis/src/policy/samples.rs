//! The answers that a bot gave, stored compactly.

use std::collections::BTreeMap;

use ishitori_bot::Rng;
use ishitori_core::Move;

use super::choice::Choice;
use crate::asking::{Fault, FaultKind};

/// Faults at more positions than this keep only their kind.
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
}

/// An answer, and how often it came at one position.
#[derive(Clone, Copy)]
struct CountedAnswer {
    answer: Answer,
    times: u16,
}

/// A fault in full.
#[derive(Clone)]
pub(super) struct KeptFault {
    /// The seed of the question. A built-in's fault does not depend on one.
    pub seed: Option<u64>,
    pub fault: Fault,
}

/// A bot's answers, in order of rank.
#[derive(Default)]
pub struct Samples {
    /// The different answers at the first position, then those at the second, and so on.
    answers: Vec<CountedAnswer>,
    /// Where each position's answers end.
    ends: Vec<usize>,
    /// By rank, the first fault at a position.
    faults: BTreeMap<usize, KeptFault>,
}

impl Samples {
    /// Adds all the answers at the next position.
    pub(super) fn push(&mut self, mut answers: Vec<Answer>) {
        answers.sort_unstable();
        let counted = |same: &[Answer]| CountedAnswer { answer: same[0], times: same.len() as u16 };
        self.answers.extend(answers.chunk_by(Answer::eq).map(counted));
        self.ends.push(self.answers.len());
    }

    /// Keeps a fault in full, if it is the first at its position and there is room.
    pub(super) fn keep_fault(&mut self, rank: usize, describe: impl FnOnce() -> KeptFault) {
        if self.faults.len() < MOST_KEPT_FAULTS {
            self.faults.entry(rank).or_insert_with(describe);
        }
    }

    pub(super) fn fault(&self, rank: usize) -> Option<&KeptFault> {
        self.faults.get(&rank)
    }

    pub(super) fn faults_mut(&mut self) -> impl Iterator<Item = &mut Fault> {
        self.faults.values_mut().map(|kept| &mut kept.fault)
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

    /// A bootstrap sample: at each position, as many answers again, drawn from those given there.
    pub(super) fn resampled(&self, seed: u64) -> Samples {
        let mut rng = Rng::new(seed);
        let mut resampled = Samples::default();
        for rank in 0..self.positions() {
            let given: Vec<Answer> = self
                .at(rank)
                .iter()
                .flat_map(|counted| std::iter::repeat_n(counted.answer, counted.times.into()))
                .collect();
            let drawn = given.iter().map(|_| given[rng.below(given.len() as u32) as usize]);
            resampled.push(drawn.collect());
        }
        resampled
    }

    /// Adds the answers at a position to `choice`.
    pub(super) fn fill(&self, rank: usize, choice: &mut Choice) {
        for &CountedAnswer { answer, times } in self.at(rank) {
            match answer {
                Answer::Move { heap, take } => {
                    let mv = Move { heap: heap.into(), take: u32::from_be_bytes(take) };
                    choice.play(mv.into(), times.into());
                }
                Answer::Fault(kind) => choice.forfeit(kind, times.into()),
            }
        }
    }

    fn at(&self, rank: usize) -> &[CountedAnswer] {
        let start = rank.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.answers[start..self.ends[rank]]
    }
}
