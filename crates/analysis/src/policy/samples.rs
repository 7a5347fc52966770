//! The answers that a bot gave, stored compactly.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use ishitori_bot::Rng;
use ishitori_core::{Move, Takes};

use super::answer::Answer;
use super::causes::Causes;
use super::choice::Choice;
use super::distributions::Distributions;
use super::observed::{Cutoff, Influences, Played, Randomness};
use super::sampling::Sampling;
use crate::asking::{Fault, FaultKind, Misreading};

/// The most positions whose faults are kept in full. Other faults keep only their kind, unless a
/// position map shows them.
const MOST_KEPT_FAULTS: usize = 100;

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
pub(super) struct FaultRecord {
    /// The seed of the question. A built-in's fault does not depend on one.
    pub seed: Option<u64>,
    /// The last move of the question, if the bot has read any.
    pub last_move: Option<Move>,
    pub fault: Fault,
}

/// By rank, the first fault at some positions.
#[derive(Default)]
pub(super) struct FaultRecords {
    /// The full faults, at the lowest ranks that have a fault.
    whole: BTreeMap<usize, FaultRecord>,
    /// The faults at every position that a map shows, without hint and standard error.
    brief: BTreeMap<usize, FaultRecord>,
}

impl FaultRecords {
    pub fn keep(&mut self, rank: usize, is_mapped: bool, describe: impl Fn() -> FaultRecord) {
        if is_mapped {
            self.brief.entry(rank).or_insert_with(|| {
                let whole = describe();
                FaultRecord { fault: Fault::new(whole.fault.kind, whole.fault.detail), ..whole }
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

    pub fn at(&self, rank: usize) -> Option<&FaultRecord> {
        self.whole.get(&rank).or_else(|| self.brief.get(&rank))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Fault> {
        self.whole.values_mut().map(|kept| &mut kept.fault)
    }
}

/// A deterministic bot's answers, by the rank of the position and the opponent's last move.
#[derive(Default)]
pub struct LastMoveTable(BTreeMap<(usize, Option<(u32, u32)>), Answer>);

impl LastMoveTable {
    pub(super) fn insert(&mut self, rank: usize, last_move: Option<Move>, answer: Answer) {
        self.0.insert((rank, last_move.map(|mv| (mv.heap, mv.take))), answer);
    }

    pub(super) fn get(&self, rank: usize, last_move: Option<Move>) -> Option<Answer> {
        self.0.get(&(rank, last_move.map(|mv| (mv.heap, mv.take)))).copied()
    }

    /// The bot's move, or the kind of its fault. The table must be complete.
    pub fn answer(&self, rank: usize, last_move: Option<Move>) -> Result<Move, FaultKind> {
        self.get(rank, last_move).expect("the table has every last move").as_result()
    }

    /// All the answers in the table, in an order that is the same for every bot.
    pub(super) fn answers(&self) -> impl Iterator<Item = Result<Move, FaultKind>> {
        self.0.values().map(|answer| answer.as_result())
    }
}

/// A bot's answers, by the rank of their position.
#[derive(Default)]
pub struct Samples {
    /// The distinct answers. Those of one position are contiguous and sorted.
    answers: Vec<CountedAnswer>,
    /// By rank.
    spans: Vec<Span>,
    /// The probabilities of the bot's moves, if it has stated them wherever its move may vary.
    pub(super) distributions: Option<Distributions>,
    pub(super) faults: FaultRecords,
    pub(super) causes: Causes<FaultRecord>,
    /// The misreading that explains the bot's illegal moves, if it has made any.
    pub(super) misreading: Option<Misreading>,
    /// The sampling settings, if the bot's answers depend on the last move.
    pub(super) last_moves: Option<Sampling>,
    /// The answer for every position and last move, if the bot is deterministic and depends on the
    /// last move.
    pub(super) last_move_table: Option<LastMoveTable>,
    /// The results of real games, if the bot's win rates cannot be computed from its answers.
    pub(super) played: Option<Played>,
    /// The regular number of samples at a position where answers may vary. Games add extra samples
    /// at some positions.
    pub(super) even_count: u16,
    pub(super) influences: Influences,
    pub(super) cutoff: Option<Cutoff>,
    /// What is left of the bot's time budget, if it has one.
    pub(super) time_left: Option<Duration>,
}

/// The range of `Samples::answers` that belongs to one position.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    /// 0 if the bot was not asked about the position.
    length: u16,
    /// Whether the bot was seen to use no randomness here, so that one answer stands for all seeds.
    is_deterministic: bool,
}

impl Samples {
    /// An empty store for the given number of positions.
    pub(super) fn new(positions: usize) -> Samples {
        Samples { spans: vec![Span::default(); positions], ..Samples::default() }
    }

    /// Records `answer` as the next sample at a position.
    pub(super) fn add(&mut self, rank: usize, answer: Answer) {
        let Span { start, length, .. } = self.spans[rank];
        let mut start = start as usize;
        let index = match self.at(rank).binary_search_by_key(&answer, |counted| counted.answer) {
            Ok(index) => {
                let times = &mut self.answers[start + index].times;
                *times = times.saturating_add(1);
                return;
            }
            Err(index) => index,
        };
        let sample = self.count_at(rank);
        let end = start + usize::from(length);
        if end != self.answers.len() {
            // Only the last span can grow, so move this span to the end.
            self.answers.extend_from_within(start..end);
            start = self.answers.len() - usize::from(length);
        }
        self.answers.insert(start + index, CountedAnswer { answer, times: 1, sample });
        self.spans[rank].start = start as u32;
        self.spans[rank].length += 1;
    }

    /// Discards all answers at a position except the first, unless one of them caused a restart.
    pub(super) fn keep_only_first(&mut self, rank: usize) {
        if let Some(first) = self.first_at(rank).filter(|_| !self.restarts_at(rank)) {
            let span = &mut self.spans[rank];
            span.length = 1;
            self.answers[span.start as usize] =
                CountedAnswer { answer: first, times: 1, sample: 0 };
        }
    }

    pub(super) fn set_deterministic(&mut self, rank: usize, is_deterministic: bool) {
        self.spans[rank].is_deterministic = is_deterministic;
    }

    pub(super) fn is_deterministic(&self, rank: usize) -> bool {
        self.spans[rank].is_deterministic
    }

    /// Whether the answers at a position are a random sample, so that another seed may give others.
    pub(super) fn is_random_at(&self, rank: usize) -> bool {
        self.is_random() && !self.is_deterministic(rank) && self.is_asked(rank)
    }

    /// Whether the answers are a sample of seeds, or of last moves.
    pub(super) fn is_random(&self) -> bool {
        let Influences { randomness, last_move } = self.influences;
        randomness != Randomness::None || (last_move && self.last_move_table.is_none())
    }

    pub(super) fn ranks(&self) -> Range<usize> {
        0..self.spans.len()
    }

    pub(super) fn is_asked(&self, rank: usize) -> bool {
        self.spans[rank].length > 0
    }

    /// How many answers there are at a position, which is also the number of its next sample.
    pub(super) fn count_at(&self, rank: usize) -> u16 {
        self.at(rank).iter().fold(0, |sum: u16, counted| sum.saturating_add(counted.times))
    }

    /// The answer to sample 0.
    pub(super) fn first_at(&self, rank: usize) -> Option<Answer> {
        self.at(rank).iter().find(|counted| counted.sample == 0).map(|counted| counted.answer)
    }

    /// The different answers at a position, each with the first sample that had it. Timeouts are
    /// left out: they depend on the machine, and say nothing of how the bot chooses.
    pub(super) fn different_at(&self, rank: usize) -> impl Iterator<Item = (u16, Answer)> {
        let chosen = self.at(rank).iter().filter(|counted| counted.answer != Answer::TIMEOUT);
        chosen.map(|counted| (counted.sample, counted.answer))
    }

    /// How many answers are stored, where equal answers at one position count as one.
    pub(super) fn stored_answers(&self) -> usize {
        self.answers.len()
    }

    pub(super) fn varies(&self) -> bool {
        self.ranks().any(|rank| self.varies_at(rank))
    }

    pub(super) fn varies_at(&self, rank: usize) -> bool {
        self.is_mixed_at(rank) && self.different_at(rank).nth(1).is_some()
    }

    /// Like [`varies_at`](Self::varies_at), but a timeout counts as an answer too.
    pub(super) fn is_mixed_at(&self, rank: usize) -> bool {
        self.spans[rank].length > 1
    }

    pub(super) fn restart_count_at(&self, rank: usize) -> u16 {
        let faults = self.at(rank).iter().filter(|counted| counted.answer.costs_restart());
        faults.map(|counted| counted.times).sum()
    }

    pub(super) fn restarts_at(&self, rank: usize) -> bool {
        self.restart_count_at(rank) > 0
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
        let mut resampled = Samples::new(self.spans.len());
        for rank in self.ranks() {
            let given: Vec<Answer> = self.each_at(rank).collect();
            for _ in &given {
                resampled.add(rank, given[rng.below(given.len() as u32) as usize]);
            }
        }
        resampled
    }

    /// Adds the answers at a position to `choice`.
    pub(super) fn fill(&self, rank: usize, choice: &mut Choice) {
        let mut add = |answer: Answer, weight| match answer.as_result() {
            Ok(mv) => choice.play(mv.into(), weight),
            Err(kind) => choice.forfeit(kind, weight),
        };
        match self.distributions.as_ref().map_or(&[][..], |all| all.at(rank)) {
            [] => self.at(rank).iter().for_each(|it| add(it.answer, it.times.into())),
            stated => stated.iter().for_each(|&(answer, weight)| add(answer, weight)),
        }
        // A position that was not asked about has no move, and so counts as a lost game.
        choice.total = choice.total.max(1);
    }

    /// The answers at a position, sorted, each as often as it came.
    pub(super) fn each_at(&self, rank: usize) -> impl Iterator<Item = Answer> {
        let repeated =
            |counted: &CountedAnswer| std::iter::repeat_n(counted.answer, counted.times.into());
        self.at(rank).iter().flat_map(repeated)
    }

    fn at(&self, rank: usize) -> &[CountedAnswer] {
        let Span { start, length, .. } = self.spans[rank];
        &self.answers[start as usize..][..length.into()]
    }
}
