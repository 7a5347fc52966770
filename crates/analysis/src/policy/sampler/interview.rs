//! Putting questions to a bot in batches, and judging its answers.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use anyhow::Result;
use ishitori_core::Value;

use crate::asking::{
    Answers, BatchSize, Fault, FaultKind, Misreading, Misreadings, Question, Respondent, Stop,
};
use crate::plan::{GameSettings, millis};
use crate::policy::causes::{Cause, Causes};
use crate::policy::observed::Cutoff;
use crate::policy::samples::{Answer, KeptFault, KeptFaults};
use crate::policy::sampling::Sampling;
use crate::positions::Cases;
use crate::variants::Variant;

const MOST_QUESTIONS_IN_A_BATCH: usize = 8192;

/// Some questions about one position. A fault that costs a restart ends them.
pub(super) struct Series {
    pub rank: usize,
    pub samples: Range<u16>,
    pub varying: Varying,
}

/// What changes from one sample to the next. All else stays as in sample 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Varying {
    Both,
    Seed,
    LastMove,
    Nothing,
}

impl Series {
    pub fn new(rank: usize, samples: Range<u16>) -> Series {
        Series { rank, samples, varying: Varying::Both }
    }
}

/// What a bot made of one series.
pub(super) struct Reply<'a, P> {
    pub series: &'a Series,
    pub position: &'a P,
    pub answers: &'a [Answer],
    /// Whether its first answer drew on the seed or the last move, if that could be seen.
    pub drew: Option<bool>,
}

/// One bot, while it is asked about some cases.
pub struct Interview<'a, G: Variant> {
    pub(super) cases: &'a dyn Cases<G>,
    pub(super) bot: &'a mut dyn Respondent<G>,
    pub(super) sampling: Sampling,
    settings: &'a GameSettings,
    /// Whether the bot is asked to show where it draws chance.
    pub(super) watches_draws: bool,
    began: Instant,
    /// How many questions the next batch may have.
    batch_size: BatchSize,
    /// The answers to the current batch.
    answers: Answers,
    misreadings: Misreadings,
    faults: KeptFaults,
    causes: Causes<KeptFault>,
    has_moved_illegally: bool,
    restarts: u64,
    /// The won positions at which the bot ran out of time or memory.
    hangs: u64,
}

impl<'a, G: Variant> Interview<'a, G> {
    pub fn new(
        cases: &'a dyn Cases<G>,
        bot: &'a mut dyn Respondent<G>,
        sampling: Sampling,
        settings: &'a GameSettings,
    ) -> Self {
        // A bot that counts as a reader of the last move before any question may read it unseen.
        let watches_draws =
            !sampling.is_exhaustive && bot.shows_its_chance() && !bot.has_read_last_move();
        Interview {
            cases,
            batch_size: bot.first_batch_size(),
            bot,
            sampling,
            settings,
            watches_draws,
            began: Instant::now(),
            answers: Answers::default(),
            misreadings: Misreadings::default(),
            faults: KeptFaults::default(),
            causes: Causes::default(),
            has_moved_illegally: false,
            restarts: 0,
            hangs: 0,
        }
    }

    /// Hands `hear` the reply to each series, in order, until it has heard enough. Returns why
    /// the rest could not be asked, if the bot has passed a limit.
    pub(super) fn ask(
        &mut self,
        all: impl IntoIterator<Item = Series>,
        mut hear: impl FnMut(Reply<G::Position>) -> ControlFlow<()>,
    ) -> Result<Option<Cutoff>> {
        let mut all = all.into_iter().fuse();
        let mut waiting = VecDeque::new();
        loop {
            let batch = self.next_batch(|| waiting.pop_front().or_else(|| all.next()));
            if batch.is_empty() {
                return Ok(None);
            }
            if let Some(cutoff) = self.cutoff() {
                return Ok(Some(cutoff));
            }
            let ControlFlow::Continue(heard) = self.ask_batch(&batch, &mut hear)? else {
                return Ok(None);
            };
            for series in batch.into_iter().skip(heard).rev() {
                waiting.push_front(series);
            }
        }
    }

    /// The faults so far, with hints that take all the bot's moves into account.
    pub(super) fn take_faults(&mut self) -> KeptFaults {
        let mut faults = std::mem::take(&mut self.faults);
        faults.iter_mut().for_each(|fault| self.misreadings.revise(fault));
        faults
    }

    /// The causes of those faults, with the same hints.
    pub(super) fn take_causes(&mut self) -> Causes<KeptFault> {
        let mut causes = std::mem::take(&mut self.causes);
        causes.iter_mut().for_each(|kept| self.misreadings.revise(&mut kept.fault));
        causes
    }

    /// What explains the bot's illegal moves, if it has made any.
    pub(super) fn misreading(&self) -> Option<Misreading> {
        self.misreadings.conclusion().filter(|_| self.has_moved_illegally)
    }

    /// Starts the count of faults afresh, for questions that do not go into the bot's result.
    pub(super) fn forgive_faults(&mut self) {
        self.restarts = 0;
        self.hangs = 0;
    }

    fn cutoff(&self) -> Option<Cutoff> {
        let hangs_too_often = self.sampling.most_hangs.is_some_and(|most| self.hangs > most);
        if hangs_too_often || self.settings.limits.disqualify(self.restarts) {
            return Some(Cutoff::Faults);
        }
        let budget = self.sampling.time_budget?;
        (self.began.elapsed() >= budget).then_some(Cutoff::TimeBudget(budget))
    }

    fn next_batch(&self, mut next: impl FnMut() -> Option<Series>) -> Vec<Series> {
        let room = MOST_QUESTIONS_IN_A_BATCH
            .min(self.batch_size.get() as usize)
            .min(self.questions_within_budget());
        let mut batch = Vec::new();
        let mut questions = 0;
        while questions < room.max(1)
            && let Some(series) = next()
        {
            questions += series.samples.len();
            batch.push(series);
        }
        batch
    }

    /// How many questions fit what is left of the budget, even if each takes all its time.
    fn questions_within_budget(&self) -> usize {
        let Some(budget) = self.sampling.time_budget else { return usize::MAX };
        let left: Duration = budget.saturating_sub(self.began.elapsed());
        left.div_duration_f64(millis(self.settings.move_time_ms)) as usize
    }

    /// Returns how many series of the batch were heard. A fault leaves the later ones unasked.
    fn ask_batch(
        &mut self,
        batch: &[Series],
        hear: &mut impl FnMut(Reply<G::Position>) -> ControlFlow<()>,
    ) -> Result<ControlFlow<(), usize>> {
        let positions: Vec<_> =
            batch.iter().map(|series| self.cases.position(series.rank)).collect();
        let questions = self.questions(batch, &positions);
        let fault = self.exchange(&questions)?;
        let given = self.answers.moves.len();

        let mut answers = Vec::new();
        let mut start = 0;
        for (index, (series, position)) in batch.iter().zip(&positions).enumerate() {
            let end = start + series.samples.len();
            answers.clear();
            for (at, question) in (start..).zip(&questions[start..end.min(given)]) {
                let answer = self.judge(series.rank, question, at);
                if matches!(answer, Answer::Fault(_)) {
                    self.note_cause(series.rank, question, at, None);
                }
                answers.push(answer);
            }
            let own_fault = fault.as_ref().filter(|_| given < end);
            if let Some(fault) = own_fault {
                answers.push(self.count_restart(series.rank, &questions[given], fault));
                self.note_cause(series.rank, &questions[given], given, Some(fault));
            }
            // A process that has died cannot tell where it drew.
            let draws = self.answers.draws.as_ref().filter(|_| fault.is_none());
            let drew = draws.and_then(|draws| draws.get(start).copied());
            if hear(Reply { series, position, answers: &answers, drew }).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            if own_fault.is_some() {
                return Ok(ControlFlow::Continue(index + 1));
            }
            start = end;
        }
        Ok(ControlFlow::Continue(batch.len()))
    }

    fn questions<'p>(
        &self,
        batch: &[Series],
        positions: &'p [G::Position],
    ) -> Vec<Question<'p, G::Position>> {
        let game = self.cases.game();
        let wants_last_move = self.bot.wants_last_move();
        let mut questions = Vec::new();
        for (series, position) in batch.iter().zip(positions) {
            let candidates = if wants_last_move { game.last_moves(position) } else { Vec::new() };
            let varies_seed = matches!(series.varying, Varying::Both | Varying::Seed);
            let varies_last_move = matches!(series.varying, Varying::Both | Varying::LastMove);
            questions.extend(series.samples.clone().map(|sample| {
                let sample_if = |varies| if varies { sample } else { 0 };
                Question {
                    position,
                    seed: self.sampling.seed(series.rank, sample_if(varies_seed)),
                    last_move: self.sampling.last_move(
                        series.rank,
                        sample_if(varies_last_move),
                        &candidates,
                    ),
                }
            }));
        }
        questions
    }

    /// Fills `self.answers`, and returns the fault that cut them short, if one did.
    fn exchange(&mut self, questions: &[Question<G::Position>]) -> Result<Option<Fault>> {
        self.answers.clear();
        self.answers.draws = self.watches_draws.then(Vec::new);
        let began = Instant::now();
        let fault = match self.bot.answer(questions, &mut self.answers) {
            Ok(()) => None,
            Err(Stop::Fault(fault)) => Some(*fault),
            Err(Stop::Halt(error)) => return Err(error),
        };
        let answered = self.answers.moves.len() as u64;
        self.batch_size.adjust_to_time(answered, began.elapsed().as_secs_f64());
        Ok(fault)
    }

    /// Checks the answer at an index of the current batch.
    fn judge(&mut self, rank: usize, question: &Question<G::Position>, index: usize) -> Answer {
        let game = self.cases.game();
        let position = question.position;
        let kept = |fault| describe(&*self.bot, question, fault);
        if let Some(fault) = self.answers.fault(index) {
            self.faults.keep(rank, self.sampling.is_mapped(position), || kept(fault.clone()));
            return Answer::Fault(fault.kind);
        }
        let mv = self.answers.moves[index];
        self.misreadings.observe(game, position, mv);
        match game.check(position, mv) {
            Ok(()) => Answer::legal(mv),
            Err(why) => {
                let illegal = || kept(Fault::illegal(game, position, mv, why));
                self.faults.keep(rank, self.sampling.is_mapped(position), illegal);
                Answer::Fault(FaultKind::Illegal)
            }
        }
    }

    /// Notes the cause of a position's first fault: one that cost a `restart`, or else the answer
    /// at an index of the current batch.
    fn note_cause(
        &mut self,
        rank: usize,
        question: &Question<G::Position>,
        index: usize,
        restart: Option<&Fault>,
    ) {
        if self.causes.is_known(rank) {
            return;
        }
        let game = self.cases.game();
        let kept = |fault| describe(&*self.bot, question, fault);
        if let Some(fault) = restart.or(self.answers.fault(index)) {
            return self.causes.add(rank, fault.kind, Cause::of(fault), || kept(fault.clone()));
        }
        let mv = self.answers.moves[index];
        if let Err(why) = game.check(question.position, mv) {
            let illegal = || kept(Fault::illegal(game, question.position, mv, why));
            self.causes.add(rank, FaultKind::Illegal, Cause::of_move(why), illegal);
            self.has_moved_illegally = true;
        }
    }

    fn count_restart(
        &mut self,
        rank: usize,
        question: &Question<G::Position>,
        fault: &Fault,
    ) -> Answer {
        let is_hang = matches!(fault.kind, FaultKind::Timeout | FaultKind::Memory)
            && self.cases.game().value(question.position) == Value::Win;
        self.restarts += 1;
        self.hangs += u64::from(is_hang);
        let is_mapped = self.sampling.is_mapped(question.position);
        self.faults.keep(rank, is_mapped, || describe(&*self.bot, question, fault.clone()));
        Answer::Fault(fault.kind)
    }
}

fn describe<G: Variant>(
    bot: &dyn Respondent<G>,
    question: &Question<G::Position>,
    fault: Fault,
) -> KeptFault {
    let last_move = question.last_move.filter(|_| bot.has_read_last_move());
    KeptFault { seed: Some(question.seed), last_move, fault }
}
