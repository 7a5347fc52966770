//! Asking a bot about every position, with several seeds each.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Instant;

use anyhow::{Result, ensure};
use ishitori_core::{Move, Value};

use super::choice::Choice;
use crate::asking::{
    Answers, BatchSize, Fault, FaultKind, Misreadings, Question, Respondent, Stop,
};
use crate::plan::{Limits, seeds};
use crate::positions::Cases;
use crate::progress::Progress;
use crate::text::{self, plural};
use crate::variants::Variant;

/// Faults at more positions than this keep only their kind.
const DETAILED: usize = 100;
/// The most questions in all, and the most different answers that are kept.
const MOST_QUESTIONS: usize = 160_000_000;
const MOST_ANSWERS: usize = 60_000_000;
/// The most questions in one exchange.
const WIDEST: usize = 8192;

#[derive(Clone, Copy)]
pub struct Sampling {
    /// Seeds for each position.
    pub samples: u16,
    pub seed: u64,
    /// Asking also stops after so many won positions at which a fault took long to show.
    pub most_hangs: Option<u64>,
}

impl Sampling {
    pub const DEFAULT: Sampling = Sampling { samples: 16, seed: 0, most_hangs: None };

    fn seed(self, rank: usize, sample: usize) -> u64 {
        seeds::for_move(seeds::nth(self.seed, rank as u64), sample as u64)
    }
}

/// An answer, in few bytes, since there may be many millions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    Move { heap: u8, take: [u8; 4] },
    Fault(FaultKind),
}

/// A bot's answers, in order of rank.
#[derive(Default)]
pub struct Samples {
    /// Each different answer, and how often it came.
    answers: Vec<(Answer, u16)>,
    /// Where each position's answers end.
    ends: Vec<usize>,
    faults: BTreeMap<usize, (u64, Fault)>,
    misreadings: Misreadings,
}

impl Samples {
    /// A fault that costs a restart is the last answer at its position, and with
    /// more of them than the limits allow, asking stops.
    pub fn take<G: Variant>(
        cases: &dyn Cases<G>,
        bot: &mut dyn Respondent<G>,
        sampling: Sampling,
        limits: Limits,
        progress: &Progress,
    ) -> Result<Samples> {
        let (each, count) = (usize::from(sampling.samples), cases.all().end);
        ensure!(
            count * each <= MOST_QUESTIONS,
            "{} at each of {} are past the limit of {} questions\n\
             help: lower --samples, or spot-check with `compare --positions N`",
            plural(each as u64, "sample"),
            plural(count as u64, "position"),
            text::count(MOST_QUESTIONS as u64)
        );
        let (mut samples, mut answers, mut width, mut restarts) =
            (Samples::default(), Answers::default(), BatchSize::FIRST, 0);
        let mut hangs = 0;
        while samples.positions() < count
            && !limits.disqualify(restarts)
            && sampling.most_hangs.is_none_or(|most| hangs <= most)
        {
            let (first, most) = (samples.positions(), (WIDEST / each).clamp(1, width.0 as usize));
            let positions: Vec<_> =
                (first..count.min(first + most)).map(|rank| cases.position(rank)).collect();
            let questions = (0..positions.len() * each).map(|at| Question {
                position: &positions[at / each],
                seed: sampling.seed(first + at / each, at % each),
                last_move: cases.last_move(first + at / each),
            });
            let questions: Vec<_> = questions.collect();
            let began = Instant::now();
            answers.clear();
            let mut fault = match bot.answer(&questions, &mut answers) {
                Ok(()) => None,
                Err(Stop::Fault(fault)) => Some(*fault),
                Err(Stop::Halt(error)) => return Err(error),
            };
            let spent = began.elapsed();
            let given = answers.moves.len();
            let answered = given / each + usize::from(fault.is_some());
            restarts += u64::from(fault.is_some());
            hangs += u64::from(fault.as_ref().is_some_and(|fault| {
                matches!(fault.kind, FaultKind::Timeout | FaultKind::Memory)
                    && cases.game().value(&positions[answered - 1]) == Value::Win
            }));
            for (at, position) in positions[..answered].iter().enumerate() {
                let own = at * each..given.min((at + 1) * each);
                let last = fault.take_if(|_| own.len() < each);
                samples.add(cases.game(), position, sampling, &answers, own, last);
            }
            ensure!(
                samples.answers.len() <= MOST_ANSWERS,
                "the bot has given more different answers than the limit of {}\n\
                 help: lower --samples",
                text::count(MOST_ANSWERS as u64)
            );
            progress.advance(answered as u64);
            width.adjust_to_time(answered as u64, spent.as_secs_f64());
        }
        samples.faults.values_mut().for_each(|(_, fault)| samples.misreadings.revise(fault));
        Ok(samples)
    }

    /// Adds the next position: its `own` of some answers, and the fault that cut them short.
    fn add<G: Variant>(
        &mut self,
        game: &G,
        position: &G::Position,
        sampling: Sampling,
        all: &Answers,
        own: Range<usize>,
        last: Option<Fault>,
    ) {
        let rank = self.positions();
        let mut keep = |sample, kind, fault: &dyn Fn() -> Fault| {
            if self.faults.len() < DETAILED {
                self.faults.entry(rank).or_insert_with(|| (sampling.seed(rank, sample), fault()));
            }
            Answer::Fault(kind)
        };
        let answer = |(sample, index): (usize, usize)| {
            let mv = all.moves[index];
            if let Some(fault) = all.fault(index) {
                return keep(sample, fault.kind, &|| fault.clone());
            }
            self.misreadings.observe(game, position, mv);
            match game.check(position, mv) {
                Ok(()) => Answer::Move { heap: mv.heap as u8, take: mv.take.to_be_bytes() },
                Err(why) => {
                    keep(sample, FaultKind::Illegal, &|| Fault::illegal(game, position, mv, why))
                }
            }
        };
        let mut answers: Vec<Answer> = own.clone().enumerate().map(answer).collect();
        answers.extend(last.map(|fault| keep(own.len(), fault.kind, &|| fault.clone())));
        self.push(answers);
    }

    fn push(&mut self, mut answers: Vec<Answer>) {
        answers.sort_unstable();
        self.answers.extend(answers.chunk_by(Answer::eq).map(|same| (same[0], same.len() as u16)));
        self.ends.push(self.answers.len());
    }

    /// How many positions were asked about.
    pub fn positions(&self) -> usize {
        self.ends.len()
    }

    pub fn varies(&self) -> bool {
        self.answers.len() > self.ends.len()
    }

    /// At each position, as many answers again, drawn from those that it has.
    pub fn resampled(&self, seed: u64) -> Samples {
        let (mut rng, mut again) = (ishitori_bot::Rng::new(seed), Samples::default());
        for own in (0..self.positions()).map(|rank| self.at(rank)) {
            let pool: Vec<Answer> = own
                .iter()
                .flat_map(|&(answer, times)| std::iter::repeat_n(answer, times.into()))
                .collect();
            again.push(pool.iter().map(|_| pool[rng.below(pool.len() as u32) as usize]).collect());
        }
        again
    }

    fn at(&self, rank: usize) -> &[(Answer, u16)] {
        &self.answers[rank.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[rank]]
    }

    pub fn fill(&self, rank: usize, choice: &mut Choice) {
        for &(answer, times) in self.at(rank) {
            match answer {
                Answer::Move { heap, take } => {
                    choice.play(
                        Move { heap: heap.into(), take: u32::from_be_bytes(take) }.into(),
                        times.into(),
                    );
                }
                Answer::Fault(kind) => choice.forfeit(kind, times.into()),
            }
        }
    }

    pub fn fault(&self, rank: usize) -> Option<&(u64, Fault)> {
        self.faults.get(&rank)
    }
}
