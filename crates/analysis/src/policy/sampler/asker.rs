//! Putting questions to a bot in batches, and judging its answers.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use anyhow::Result;
use ishitori_core::{Move, Value};

use crate::asking::{Answers, BatchSize, BotHandle, Fault, FaultKind, Misreadings, Question, Stop};
use crate::plan::{GameSettings, millis};
use crate::policy::answer::Answer;
use crate::policy::causes::{Cause, Causes};
use crate::policy::distributions::Distributions;
use crate::policy::observed::Cutoff;
use crate::policy::samples::{FaultRecord, FaultRecords, Samples};
use crate::policy::sampling::Sampling;
use crate::positions::Cases;
use crate::variants::Variant;

const MOST_QUESTIONS_IN_A_BATCH: usize = 8192;

/// Some questions about one position. A fault that needs a restart cancels the rest of them.
pub(super) struct Query<P> {
    /// `None` for a move of a game that is not kept as a sample.
    pub rank: Option<usize>,
    pub position: P,
    pub samples: Range<u16>,
    pub inputs: Inputs,
}

/// The seed and the last move of each question of a query.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inputs {
    /// Both are those of the question's sample.
    Sampled,
    /// The seed of the question's sample, and the last move of sample 0.
    OnlySeedVaries,
    /// The last move of the question's sample, and the seed of the given sample.
    OnlyLastMoveVaries(u16),
    Given {
        seed: u64,
        last_move: Option<Move>,
    },
}

impl<P> Query<P> {
    pub fn samples<G: Variant<Position = P>>(
        cases: &dyn Cases<G>,
        rank: usize,
        samples: Range<u16>,
    ) -> Query<P> {
        Query { rank: Some(rank), position: cases.position(rank), samples, inputs: Inputs::Sampled }
    }

    /// The rank of a query about one of the cases.
    pub fn rank(&self) -> usize {
        self.rank.expect("the query is about a case")
    }
}

/// A bot's answers to one query.
pub(super) struct Reply<'a, P> {
    pub query: &'a Query<P>,
    pub answers: &'a [Answer],
    /// Whether the first answer used the seed or the last move, if that could be observed.
    pub drew: Option<bool>,
}

/// Sends queries to one bot, and tracks its faults and its time budget.
pub(super) struct Asker<'a, G: Variant> {
    game: &'a G,
    pub bot: &'a mut dyn BotHandle<G>,
    pub sampling: Sampling,
    settings: &'a GameSettings,
    /// Whether the bot is asked to show where it uses randomness.
    watches_draws: bool,
    /// The distributions that the bot has stated. `None` while distributions are not accepted.
    pub distributions: Option<Distributions>,
    /// Whether the next question is the first of a process.
    pub is_fresh: bool,
    /// The seed for the question about the start position, which a fresh process is asked first.
    /// `None` once that position has caused a restart.
    start_seed: Option<u64>,
    time_budget: Option<Duration>,
    began: Instant,
    /// How many questions the next batch may have.
    batch_size: BatchSize,
    /// The answers to the current batch.
    answers: Answers,
    misreadings: Misreadings,
    faults: FaultRecords,
    causes: Causes<FaultRecord>,
    has_moved_illegally: bool,
    failures: Failures<G::Position>,
}

/// The positions that count towards the limits on faults.
struct Failures<P> {
    restarts: HashSet<P>,
    /// How many of `restarts` are won positions at which the bot ran out of time or memory.
    hangs: u64,
}

impl<P> Default for Failures<P> {
    fn default() -> Self {
        Failures { restarts: HashSet::new(), hangs: 0 }
    }
}

impl<'a, G: Variant> Asker<'a, G> {
    pub fn new(
        cases: &'a dyn Cases<G>,
        bot: &'a mut dyn BotHandle<G>,
        sampling: Sampling,
        settings: &'a GameSettings,
    ) -> Self {
        // If a bot counts as having read the last move before any question, its reads cannot be
        // observed.
        let watches_draws =
            !sampling.is_exhaustive && bot.reports_randomness() && !bot.has_read_last_move();
        Asker {
            game: cases.game(),
            batch_size: bot.first_batch_size(),
            bot,
            sampling,
            settings,
            watches_draws,
            distributions: None,
            is_fresh: true,
            start_seed: Some(sampling.seed(cases.all().end.saturating_sub(1), 0)),
            time_budget: sampling.time_budget.in_game(settings, cases.all().end as u64),
            began: Instant::now(),
            answers: Answers::default(),
            misreadings: Misreadings::default(),
            faults: FaultRecords::default(),
            causes: Causes::default(),
            has_moved_illegally: false,
            failures: Failures::default(),
        }
    }

    /// Calls `hear` with the reply to each query, in order, until `hear` breaks. If the bot exceeds
    /// a limit first, returns that limit.
    pub fn ask(
        &mut self,
        all: impl IntoIterator<Item = Query<G::Position>>,
        mut hear: impl FnMut(Reply<G::Position>) -> ControlFlow<()>,
    ) -> Result<Option<Cutoff>> {
        self.ask_in_batches(&mut all.into_iter().fuse(), &mut hear)
    }

    fn ask_in_batches(
        &mut self,
        all: &mut dyn Iterator<Item = Query<G::Position>>,
        hear: &mut dyn FnMut(Reply<G::Position>) -> ControlFlow<()>,
    ) -> Result<Option<Cutoff>> {
        let mut waiting = VecDeque::new();
        loop {
            let batch = self.next_batch(|| waiting.pop_front().or_else(|| all.next()));
            let Some(first) = batch.first() else { return Ok(None) };
            if let Some(cutoff) = self.cutoff() {
                return Ok(Some(cutoff));
            }
            self.ask_start_first(&first.position)?;
            let ControlFlow::Continue(heard) = self.ask_batch(&batch, hear)? else {
                return Ok(None);
            };
            for query in batch.into_iter().skip(heard).rev() {
                waiting.push_front(query);
            }
        }
    }

    /// Like [`ask`](Self::ask), for questions whose answers do not go into the bot's result. Their
    /// faults have limits of their own.
    pub fn probe(
        &mut self,
        all: impl IntoIterator<Item = Query<G::Position>>,
        hear: impl FnMut(Reply<G::Position>) -> ControlFlow<()>,
    ) -> Result<Option<Cutoff>> {
        let failures = std::mem::take(&mut self.failures);
        let faults = std::mem::take(&mut self.faults);
        let causes = std::mem::take(&mut self.causes);
        let cutoff = self.ask(all, hear);
        (self.failures, self.faults, self.causes) = (failures, faults, causes);
        cutoff
    }

    /// Makes the next question go to a fresh process.
    pub fn restart(&mut self) -> Result<()> {
        self.is_fresh = true;
        self.bot.restart()
    }

    /// Moves the faults into `samples`, with hints that take all the bot's moves into account.
    pub fn move_faults_into(&mut self, samples: &mut Samples) {
        samples.faults = std::mem::take(&mut self.faults);
        samples.faults.iter_mut().for_each(|fault| self.misreadings.revise(fault));
        samples.causes = std::mem::take(&mut self.causes);
        samples.causes.iter_mut().for_each(|kept| self.misreadings.revise(&mut kept.fault));
        samples.misreading = self.misreadings.conclusion().filter(|_| self.has_moved_illegally);
    }

    /// The limit that the bot has exceeded, if any.
    pub fn cutoff(&self) -> Option<Cutoff> {
        let Failures { restarts, hangs } = &self.failures;
        let hangs_too_often = self.sampling.most_hangs.is_some_and(|most| *hangs > most);
        if hangs_too_often || self.settings.limits.disqualify(restarts.len() as u64) {
            return Some(Cutoff::Faults);
        }
        self.time_left()?.is_zero().then_some(Cutoff::TimeBudget(self.time_budget?))
    }

    /// What is left of the time budget. Delays that a busy machine caused are not charged.
    pub fn time_left(&self) -> Option<Duration> {
        Some((self.time_budget? + self.bot.time_held_up()).saturating_sub(self.began.elapsed()))
    }

    /// Whether the remaining budget is less than 50 times the time used so far.
    pub fn is_short_of_time(&self) -> bool {
        self.time_left().is_some_and(|left| left < 50 * self.began.elapsed())
    }

    /// Asks a fresh process about the start position, unless that is `next` anyway. A bot may rely
    /// on seeing the start first, as it does in a game.
    fn ask_start_first(&mut self, next: &G::Position) -> Result<()> {
        let start = self.game.start();
        let is_due = std::mem::take(&mut self.is_fresh) && *next != start;
        if let Some(seed) = self.start_seed.filter(|_| is_due)
            && self.exchange(&[Question { position: &start, seed, last_move: None }])?.is_some()
        {
            self.start_seed = None;
        }
        Ok(())
    }

    fn next_batch(
        &self,
        mut next: impl FnMut() -> Option<Query<G::Position>>,
    ) -> Vec<Query<G::Position>> {
        let room = MOST_QUESTIONS_IN_A_BATCH
            .min(self.batch_size.get() as usize)
            .min(self.questions_within_budget());
        let mut batch = Vec::new();
        let mut questions = 0;
        while questions < room.max(1)
            && let Some(query) = next()
        {
            questions += query.samples.len();
            batch.push(query);
        }
        batch
    }

    /// How many questions fit what is left of the budget, even if each takes all its time.
    fn questions_within_budget(&self) -> usize {
        let Some(left) = self.time_left() else { return usize::MAX };
        left.div_duration_f64(millis(self.settings.move_time_ms)) as usize
    }

    /// Returns how many queries of the batch were passed to `hear`. A fault that needs a restart
    /// leaves the later queries unasked.
    fn ask_batch(
        &mut self,
        batch: &[Query<G::Position>],
        hear: &mut dyn FnMut(Reply<G::Position>) -> ControlFlow<()>,
    ) -> Result<ControlFlow<(), usize>> {
        let questions = self.questions(batch);
        let fault = self.exchange(&questions)?;
        let given = self.answers.moves.len();
        let is_excused = fault.as_ref().is_some_and(|fault| {
            fault.kind == FaultKind::Timeout && self.bot.excuses_timeout(&questions[given])
        });

        let mut answers = Vec::new();
        let mut start = 0;
        for (index, query) in batch.iter().enumerate() {
            let end = start + query.samples.len();
            let own_fault = fault.as_ref().filter(|_| given < end);
            if own_fault.is_some() && is_excused {
                return Ok(ControlFlow::Continue(index));
            }
            answers.clear();
            for (at, question) in (start..).zip(&questions[start..end.min(given)]) {
                answers.push(self.judge(query.rank, question, at));
            }
            if let Some(fault) = own_fault {
                answers.push(self.count_restart(query.rank, &questions[given], fault));
            }
            let drew = self.answers.draws.as_ref().and_then(|draws| draws.get(start).copied());
            if hear(Reply { query, answers: &answers, drew }).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            if own_fault.is_some() {
                return Ok(ControlFlow::Continue(index + 1));
            }
            start = end;
        }
        Ok(ControlFlow::Continue(batch.len()))
    }

    fn questions<'p>(&self, batch: &'p [Query<G::Position>]) -> Vec<Question<'p, G::Position>> {
        let wants_last_move = self.bot.wants_last_move();
        let mut questions = Vec::new();
        for query @ Query { position, inputs, .. } in batch {
            if let Inputs::Given { seed, last_move } = *inputs {
                let last_move = last_move.filter(|_| wants_last_move);
                questions.push(Question { position, seed, last_move });
                continue;
            }
            let candidates = if wants_last_move { self.game.last_moves(position) } else { vec![] };
            questions.extend(query.samples.clone().map(|sample| {
                let (seed_sample, last_move_sample) = match *inputs {
                    Inputs::OnlySeedVaries => (sample, 0),
                    Inputs::OnlyLastMoveVaries(fixed) => (fixed, sample),
                    _ => (sample, sample),
                };
                let seed = self.sampling.seed(query.rank(), seed_sample);
                let last_move =
                    self.sampling.last_move(query.rank(), last_move_sample, &candidates);
                Question { position, seed, last_move }
            }));
        }
        questions
    }

    /// Fills `self.answers`, and returns the fault that cut them short, if one did.
    fn exchange(&mut self, questions: &[Question<G::Position>]) -> Result<Option<Fault>> {
        self.answers.clear();
        self.answers.draws = self.watches_draws.then(Vec::new);
        self.answers.distributions = self.distributions.as_ref().map(|_| BTreeMap::new());
        let began = Instant::now();
        let fault = match self.bot.answer(questions, &mut self.answers) {
            Ok(()) => None,
            Err(Stop::Fault(fault)) => Some(*fault),
            Err(Stop::Halt(error)) => return Err(error),
        };
        self.is_fresh = fault.is_some();
        let answered = self.answers.moves.len() as u64;
        self.batch_size.adjust_to_time(answered, began.elapsed().as_secs_f64());
        Ok(fault)
    }

    /// Checks the answer at an index of the current batch.
    fn judge(
        &mut self,
        rank: Option<usize>,
        question: &Question<G::Position>,
        index: usize,
    ) -> Answer {
        if let Some(fault) = self.answers.fault(index).cloned() {
            return self
                .keep_fault(rank, question, fault.kind, Cause::of(&fault), || fault.clone());
        }
        let Some(stated) = self.answers.distributions.as_mut().and_then(|all| all.remove(&index))
        else {
            return self.judge_move(rank, question, self.answers.moves[index]);
        };
        let judge = |(mv, probability)| (self.judge_move(rank, question, mv), probability);
        let judged = Vec::from_iter(stated.into_iter().map(judge));
        let (first, _) = judged[0];
        if let Some((all, rank)) = self.distributions.as_mut().zip(rank) {
            all.insert(rank, judged);
        }
        first
    }

    fn judge_move(
        &mut self,
        rank: Option<usize>,
        question: &Question<G::Position>,
        mv: Move,
    ) -> Answer {
        let (game, position) = (self.game, question.position);
        self.misreadings.observe(game, position, mv);
        let Err(why) = game.check(position, mv) else { return Answer::legal(mv) };
        self.has_moved_illegally = true;
        let illegal = || Fault::illegal(game, position, mv, why);
        self.keep_fault(rank, question, FaultKind::Illegal, Cause::of_move(why), illegal)
    }

    fn count_restart(
        &mut self,
        rank: Option<usize>,
        question: &Question<G::Position>,
        fault: &Fault,
    ) -> Answer {
        let is_hang = matches!(fault.kind, FaultKind::Timeout | FaultKind::Memory)
            && self.game.value(question.position) == Value::Win;
        let is_new = self.failures.restarts.insert(question.position.clone());
        self.failures.hangs += u64::from(is_hang && is_new);
        self.start_seed.take_if(|_| *question.position == self.game.start());
        self.keep_fault(rank, question, fault.kind, Cause::of(fault), || fault.clone())
    }

    /// Records a fault if it is the first at its position, and keeps an example of each cause.
    fn keep_fault(
        &mut self,
        rank: Option<usize>,
        question: &Question<G::Position>,
        kind: FaultKind,
        cause: Cause,
        fault: impl Fn() -> Fault,
    ) -> Answer {
        if let Some(rank) = rank.filter(|&rank| !self.causes.is_known(rank)) {
            let kept = || describe(&*self.bot, question, fault());
            self.faults.keep(rank, self.sampling.is_mapped(question.position), kept);
            self.causes.add(rank, kind, cause, kept);
        }
        Answer::Fault(kind)
    }
}

fn describe<G: Variant>(
    bot: &dyn BotHandle<G>,
    question: &Question<G::Position>,
    fault: Fault,
) -> FaultRecord {
    let last_move = question.last_move.filter(|_| bot.has_read_last_move());
    FaultRecord { seed: Some(question.seed), last_move, fault }
}

/// `count` evenly spaced items, in order. If there are fewer items than that, they repeat.
pub(super) fn spread<T: Copy>(items: &[T], count: usize) -> impl Iterator<Item = T> {
    (0..count).filter_map(move |step| items.get(step * items.len() / count).copied())
}

/// As [`spread`], but no item comes twice.
pub(super) fn at_most<T: Copy>(items: &[T], count: usize) -> impl Iterator<Item = T> {
    spread(items, count.min(items.len()))
}
