//! Asking a bot about every position, with several seeds each.

use std::ops::Range;
use std::time::Instant;

use anyhow::{Result, ensure};
use ishitori_core::Value;

use super::samples::{Answer, KeptFault, Samples};
use super::sampling::Sampling;
use crate::asking::{
    Answers, BatchSize, Fault, FaultKind, Misreadings, Question, Respondent, Stop,
};
use crate::plan::Limits;
use crate::positions::Cases;
use crate::progress::Progress;
use crate::text::{self, plural};
use crate::variants::Variant;

/// The most questions that one bot is asked in all.
const MOST_QUESTIONS: usize = 160_000_000;
/// The most different answers that are kept of one bot.
const MOST_ANSWERS: usize = 60_000_000;
const MOST_QUESTIONS_IN_A_BATCH: usize = 8192;

/// Asks a bot about all the cases, in order.
///
/// A fault that costs a restart is the last answer at its position. With more such faults than
/// the limits allow, asking stops.
pub(super) fn sample<G: Variant>(
    cases: &dyn Cases<G>,
    bot: &mut dyn Respondent<G>,
    sampling: Sampling,
    limits: Limits,
    progress: &Progress,
) -> Result<Samples> {
    let per_position = usize::from(sampling.samples);
    let count = cases.all().end;
    ensure!(
        count * per_position <= MOST_QUESTIONS,
        "{} at each of {} are past the limit of {} questions\n\
         help: lower --samples, or spot-check with `compare --positions N`",
        plural(per_position as u64, "sample"),
        plural(count as u64, "position"),
        text::count(MOST_QUESTIONS as u64)
    );
    let mut sampler = Sampler::new(cases, sampling);
    while sampler.samples.positions() < count && !sampler.gives_up(limits) {
        let answered = sampler.ask_batch(bot)?;
        ensure!(
            sampler.samples.different_answers() <= MOST_ANSWERS,
            "the bot has given more different answers than the limit of {}\n\
             help: lower --samples",
            text::count(MOST_ANSWERS as u64)
        );
        progress.advance(answered as u64);
    }
    Ok(sampler.finish())
}

struct Sampler<'a, G: Variant> {
    cases: &'a dyn Cases<G>,
    sampling: Sampling,
    samples: Samples,
    misreadings: Misreadings,
    /// The answers to the current batch.
    answers: Answers,
    /// How many positions the next batch may have.
    batch_size: BatchSize,
    restarts: u64,
    /// The won positions at which the bot ran out of time or memory.
    hangs: u64,
}

impl<'a, G: Variant> Sampler<'a, G> {
    fn new(cases: &'a dyn Cases<G>, sampling: Sampling) -> Self {
        Sampler {
            cases,
            sampling,
            samples: Samples::default(),
            misreadings: Misreadings::default(),
            answers: Answers::default(),
            batch_size: BatchSize::FIRST,
            restarts: 0,
            hangs: 0,
        }
    }

    fn gives_up(&self, limits: Limits) -> bool {
        limits.disqualify(self.restarts)
            || self.sampling.most_hangs.is_some_and(|most| self.hangs > most)
    }

    /// Asks about the next few positions, and returns at how many the bot answered.
    fn ask_batch(&mut self, bot: &mut dyn Respondent<G>) -> Result<usize> {
        let per_position = usize::from(self.sampling.samples);
        let first = self.samples.positions();
        let size =
            (MOST_QUESTIONS_IN_A_BATCH / per_position).clamp(1, self.batch_size.get() as usize);
        let ranks = first..self.cases.all().end.min(first + size);
        let positions: Vec<_> = ranks.map(|rank| self.cases.position(rank)).collect();
        let questions = self.questions(first, &positions);

        self.answers.clear();
        let began = Instant::now();
        let fault = match bot.answer(&questions, &mut self.answers) {
            Ok(()) => None,
            Err(Stop::Fault(fault)) => Some(*fault),
            Err(Stop::Halt(error)) => return Err(error),
        };
        let spent = began.elapsed();

        self.add_batch(&positions, fault);
        let answered = self.samples.positions() - first;
        self.batch_size.adjust_to_time(answered as u64, spent.as_secs_f64());
        Ok(answered)
    }

    /// The questions about some positions, whose ranks begin at `first`.
    fn questions<'p>(
        &self,
        first: usize,
        positions: &'p [G::Position],
    ) -> Vec<Question<'p, G::Position>> {
        let per_position = usize::from(self.sampling.samples);
        let mut questions = Vec::with_capacity(positions.len() * per_position);
        for (rank, position) in (first..).zip(positions) {
            let last_move = self.cases.last_move(rank);
            questions.extend((0..per_position).map(|sample| Question {
                position,
                seed: self.sampling.seed(rank, sample),
                last_move,
            }));
        }
        questions
    }

    /// Stores the answers to the current batch, and the fault that cut it short.
    fn add_batch(&mut self, positions: &[G::Position], fault: Option<Fault>) {
        let per_position = usize::from(self.sampling.samples);
        let given = self.answers.moves.len();
        let complete = given / per_position;
        for (index, position) in positions[..complete].iter().enumerate() {
            self.add_position(position, index * per_position..(index + 1) * per_position, None);
        }
        if let Some(fault) = fault {
            let position = &positions[complete];
            let is_hang = matches!(fault.kind, FaultKind::Timeout | FaultKind::Memory)
                && self.cases.game().value(position) == Value::Win;
            self.restarts += 1;
            self.hangs += u64::from(is_hang);
            self.add_position(position, complete * per_position..given, Some(fault));
        }
    }

    /// Stores the next position: the batch's answers at `indices`, and then `last_fault`.
    fn add_position(
        &mut self,
        position: &G::Position,
        indices: Range<usize>,
        last_fault: Option<Fault>,
    ) {
        let game = self.cases.game();
        let rank = self.samples.positions();
        let mut forfeit = |sample, kind, describe: &dyn Fn() -> Fault| {
            self.samples.keep_fault(rank, || KeptFault {
                seed: Some(self.sampling.seed(rank, sample)),
                fault: describe(),
            });
            Answer::Fault(kind)
        };
        let judge = |(sample, index): (usize, usize)| {
            if let Some(fault) = self.answers.fault(index) {
                return forfeit(sample, fault.kind, &|| fault.clone());
            }
            let mv = self.answers.moves[index];
            self.misreadings.observe(game, position, mv);
            match game.check(position, mv) {
                Ok(()) => Answer::legal(mv),
                Err(why) => {
                    forfeit(sample, FaultKind::Illegal, &|| Fault::illegal(game, position, mv, why))
                }
            }
        };
        let mut answers: Vec<Answer> = indices.enumerate().map(judge).collect();
        if let Some(fault) = last_fault {
            answers.push(forfeit(answers.len(), fault.kind, &|| fault.clone()));
        }
        self.samples.push(answers);
    }

    fn finish(mut self) -> Samples {
        for fault in self.samples.faults_mut() {
            self.misreadings.revise(fault);
        }
        self.samples
    }
}
