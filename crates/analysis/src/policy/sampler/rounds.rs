//! The rounds of questions in which a bot's answers are gathered. Each goes from the start down to
//! the smallest positions, as a game does.

use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};

use anyhow::{Result, ensure};
use ishitori_core::{Position, Value};

use super::asker::{Asker, Query, Reply, at_most, spread};
use crate::asking::BotHandle;
use crate::plan::GameSettings;
use crate::policy::answer::Answer;
use crate::policy::observed::Cutoff;
use crate::policy::samples::Samples;
use crate::policy::sampling::Sampling;
use crate::positions::Cases;
use crate::progress::Progress;
use crate::stats::Count;
use crate::text::{self, plural};
use crate::variants::Variant;

/// The most questions that one bot is asked in all.
const MOST_QUESTIONS: usize = 160_000_000;
/// The most different answers that are kept of one bot.
const MOST_ANSWERS: usize = 70_000_000;
/// A bot that uses no randomness is asked at least this many questions, unless that is over half of
/// all samples. A mistake that occurs once in 50 moves then shows with a probability of over 99%.
pub(super) const FEWEST_QUESTIONS: usize = 256;
/// The fewest questions that revisit a position, again unless that is over half of all samples.
pub(super) const FEWEST_REPEATS: usize = 64;
/// If answers vary at no more than this many positions, the variation counts as rare mistakes.
pub(super) const MOST_RARE_SLIPS: usize = 3;

/// A position is not asked again once it has caused this many restarts.
pub(super) const MOST_RESTARTS_AT_A_POSITION: u16 = 3;

/// What was observed about the answer to sample 0 at one position.
#[derive(Clone, Copy, Default)]
struct FirstAnswer {
    /// Whether the bot used the seed or the last move, if that could be observed.
    drew: Option<bool>,
    /// Whether the answer is a fault, or throws a win away.
    is_flawed: bool,
}

/// One bot, and the answers that it has given so far.
pub(super) struct Sampler<'a, G: Variant> {
    pub asker: Asker<'a, G>,
    pub samples: Samples,
    cases: &'a dyn Cases<G>,
    progress: &'a Progress,
    /// The ranks in the order of asking. After the first round, only the ranks that the round
    /// reached.
    order: Vec<u32>,
    /// By rank.
    first: Vec<FirstAnswer>,
    /// How many questions have repeated those of the first round.
    repeats: usize,
}

/// The ranks of the positions, sorted by their number of stones, descending.
pub(super) fn asking_order<G: Variant>(cases: &dyn Cases<G>) -> Vec<u32> {
    let mut position = cases.game().start();
    let mut order = Vec::from_iter(cases.all().rev().map(|rank| rank as u32));
    order.sort_by_cached_key(|&rank| {
        cases.load(rank as usize, &mut position);
        Reverse(position.heaps().iter().sum::<u32>())
    });
    order
}

impl<'a, G: Variant> Sampler<'a, G> {
    pub fn new(
        cases: &'a dyn Cases<G>,
        bot: &'a mut dyn BotHandle<G>,
        settings: &'a GameSettings,
        sampling: Sampling,
        progress: &'a Progress,
    ) -> Result<Self> {
        let count = cases.all().end;
        ensure!(
            count * usize::from(sampling.samples) <= MOST_QUESTIONS,
            "{} at each of {} are past the limit of {} questions\n\
             help: lower --samples, or spot-check with `compare --positions N`",
            plural(sampling.samples.into(), "sample"),
            plural(count as u64, "position"),
            text::count(MOST_QUESTIONS as u64)
        );
        Ok(Sampler {
            asker: Asker::new(cases, bot, sampling, settings),
            samples: Samples::new(count),
            cases,
            progress,
            order: asking_order(cases),
            first: vec![FirstAnswer::default(); count],
            repeats: 0,
        })
    }

    pub fn cases(&self) -> &'a dyn Cases<G> {
        self.cases
    }

    /// The ranks that have an answer, in the order of asking.
    pub fn ranks(&self) -> impl Iterator<Item = usize> + Clone {
        self.order.iter().map(|&rank| rank as usize)
    }

    /// Whether the bot was seen to use its seed or the last move anywhere.
    pub fn has_used_randomness(&self) -> bool {
        self.first.iter().any(|first| first.drew == Some(true))
    }

    /// Runs the first round. A bot that exceeds a time or fault limit in it gets a partial result.
    pub fn ask_once_everywhere(&mut self) -> Result<()> {
        let cases = self.cases;
        let all = self.order.iter().map(|&rank| Query::samples(cases, rank as usize, 0..1));
        let mut reached = 0;
        self.samples.cutoff = self.asker.ask(all, |Reply { query, answers, drew }| {
            let is_flawed = is_flawed(cases.game(), &query.position, answers[0]);
            self.first[query.rank()] = FirstAnswer { drew, is_flawed };
            self.samples.add(query.rank(), answers[0]);
            self.samples.set_deterministic(query.rank(), drew == Some(false));
            self.progress.advance(1);
            reached += 1;
            ControlFlow::Continue(())
        })?;
        self.order.truncate(reached);
        Ok(())
    }

    /// Whether a fresh process gives the same answers to the same questions, when they come in the
    /// order of games against `perfect`. Most bots that keep a faulty cache do not. `visited_ranks`
    /// gives the ranks of the requested number of positions from such games.
    pub fn repeats_in_a_fresh_process(
        &mut self,
        visited_ranks: impl FnOnce(&Samples, usize) -> Vec<usize>,
    ) -> Result<bool> {
        if self.asker.cutoff().is_some() {
            return Ok(true);
        }
        let count = self.repeat_count(self.order.len(), Sampling::DEFAULT.samples) / 2;
        let ranks = visited_ranks(&self.samples, count);
        if ranks.is_empty() {
            return Ok(true);
        }
        self.asker.restart()?;
        // A fresh process is asked about the start before any other position.
        self.repeats = ranks.len() + usize::from(ranks[0] != self.order[0] as usize);
        let cases = self.cases;
        let mut is_repeated = true;
        let all = ranks.into_iter().map(|rank| Query::samples(cases, rank, 0..1));
        self.asker.ask(all, |Reply { query, answers, .. }| {
            if self.samples.first_at(query.rank()) != Some(answers[0]) {
                is_repeated &= answers[0] == Answer::TIMEOUT;
                self.samples.add(query.rank(), answers[0]);
            }
            ControlFlow::Continue(())
        })?;
        Ok(is_repeated)
    }

    /// Tests with other seeds whether the bot is deterministic where it was seen to use no
    /// randomness. After a single contradiction, no position is assumed to be deterministic.
    pub fn ask_again(&mut self) -> Result<()> {
        let cases = self.cases;
        let ranks = self.ranks_to_ask_again();
        let queries = ranks.chunk_by(|a, b| a == b).map(|same| {
            let rank = same[0];
            Query::samples(cases, rank, 1..1 + same.len().min(u16::MAX as usize - 1) as u16)
        });
        let mut is_surprised = false;
        self.asker.ask(queries, |Reply { query, answers, drew }| {
            let rank = query.rank();
            answers.iter().for_each(|&answer| self.samples.add(rank, answer));
            // A stateless bot uses randomness at a position either every time or never.
            is_surprised |= drew.is_some_and(|drew| Some(drew) != self.first[rank].drew);
            is_surprised |= self.samples.is_deterministic(rank) && self.samples.varies_at(rank);
            ControlFlow::Continue(())
        })?;
        if is_surprised {
            self.samples.ranks().for_each(|rank| self.samples.set_deterministic(rank, false));
        }
        Ok(())
    }

    /// Up to half of the ranks are where the bot went wrong or used randomness, since any rare
    /// mistake from the first round is among those. The others are spread evenly.
    fn ranks_to_ask_again(&self) -> Vec<usize> {
        let steps_where = |is_wanted: fn(FirstAnswer) -> bool| {
            let steps = self.ranks().enumerate().filter(|&(_, rank)| {
                is_wanted(self.first[rank]) && !self.samples.restarts_at(rank)
            });
            Vec::from_iter(steps.map(|(step, _)| step as u32))
        };
        let certain = steps_where(|first| first.drew == Some(false));
        let suspects = steps_where(|first| first.drew.is_some_and(|drew| drew || first.is_flawed));
        let count = self.repeat_count(certain.len(), self.asker.sampling.samples);
        let count = count.saturating_sub(self.repeats);
        let mut steps = Vec::from_iter(at_most(&suspects, count / 2));
        steps.extend(spread(&certain, count - steps.len()));
        steps.sort_unstable();
        steps.into_iter().map(|step| self.order[step as usize] as usize).collect()
    }

    /// How many repeated questions are used to check the answers at this number of `positions`.
    fn repeat_count(&self, positions: usize, samples: u16) -> usize {
        (positions / 4)
            .max(FEWEST_REPEATS)
            .max(FEWEST_QUESTIONS.saturating_sub(self.order.len()))
            .min(positions * usize::from(samples / 2).saturating_sub(1))
    }

    /// Asks for the remaining samples wherever they may differ from the first.
    pub fn ask_for_the_rest(&mut self) -> Result<()> {
        let wanted = self.asker.sampling.samples;
        self.ask_where_uncertain(|count| count..wanted.max(count)).map(drop)
    }

    /// Asks for `more` samples at every position, and counts the winning moves at won positions.
    pub fn ask_everywhere(&mut self, more: u16) -> Result<Count> {
        self.ask_where_uncertain(|count| count..count.saturating_add(more))
    }

    /// Goes on sampling where a crash or a timeout has cut the samples short. Otherwise a fault that
    /// comes with one seed in a hundred could stand for all seeds.
    ///
    /// Restarts are slow. So a bot that shows no sign of randomness gets one more try, at the
    /// position nearest the start.
    pub fn ask_past_restarts(&mut self) -> Result<()> {
        let wanted = self.asker.sampling.samples;
        for round in 0..MOST_RESTARTS_AT_A_POSITION {
            let samples = &self.samples;
            let is_cut_short = |&rank: &usize| {
                (1..MOST_RESTARTS_AT_A_POSITION).contains(&samples.restart_count_at(rank))
                    && samples.count_at(rank) < wanted
            };
            let most = if self.may_fail_at_random() { usize::MAX } else { usize::from(round == 0) };
            let ranks = self.ranks().filter(is_cut_short).take(most);
            let open = ranks.map(|rank| (rank as u32, samples.count_at(rank)..wanted));
            self.ask_for(open.collect())?;
        }
        Ok(())
    }

    fn may_fail_at_random(&self) -> bool {
        self.has_used_randomness() || self.ranks().any(|rank| self.samples.is_mixed_at(rank))
    }

    /// `wanted` maps a position's current sample count to the samples to ask for. Positions that
    /// have caused a restart are left out.
    fn ask_where_uncertain(&mut self, wanted: impl Fn(u16) -> Range<u16>) -> Result<Count> {
        let samples = &self.samples;
        let open = self
            .ranks()
            .filter(|&rank| !samples.is_deterministic(rank) && !samples.restarts_at(rank));
        let open = open.map(|rank| (rank as u32, wanted(samples.count_at(rank))));
        self.ask_for(open.filter(|(_, range)| !range.is_empty()).collect())
    }

    /// Asks for a range of samples at each rank, and counts the winning moves at won positions.
    fn ask_for(&mut self, open: Vec<(u32, Range<u16>)>) -> Result<Count> {
        let (cases, samples) = (self.cases, &mut self.samples);
        self.progress.extend(open.len() as u64);
        let all = open.into_iter().map(|(rank, range)| Query::samples(cases, rank as usize, range));
        let mut right_moves = Count::default();
        self.asker.ask(all, |Reply { query, answers, .. }| {
            let is_won = cases.game().value(&query.position) == Value::Win;
            for &answer in answers {
                samples.add(query.rank(), answer);
                if is_won {
                    right_moves.add(!is_flawed(cases.game(), &query.position, answer));
                }
            }
            self.progress.advance(1);
            match samples.stored_answers() {
                ..=MOST_ANSWERS => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        })?;
        ensure!(
            samples.stored_answers() <= MOST_ANSWERS,
            "the bot has given more different answers than the limit of {}\n\
             help: lower --samples",
            text::count(MOST_ANSWERS as u64)
        );
        if self.asker.cutoff() == Some(Cutoff::Faults) {
            samples.cutoff.get_or_insert(Cutoff::Faults);
        }
        Ok(right_moves)
    }

    /// Discards the second process's answers, so that it does not outweigh later processes. Rare
    /// mistakes are kept, since they may not occur again.
    pub fn keep_only_first_answers(&mut self) {
        let varied = self.samples.ranks().filter(|&rank| self.samples.varies_at(rank));
        let are_rare = varied.count() <= MOST_RARE_SLIPS;
        for rank in self.samples.ranks() {
            if !(are_rare && self.samples.varies_at(rank)) {
                self.samples.keep_only_first(rank);
            }
            self.samples.set_deterministic(rank, false);
        }
    }

    pub fn finish(mut self) -> Samples {
        self.asker.move_faults_into(&mut self.samples);
        self.samples.even_count = self.asker.sampling.samples;
        self.samples.time_left = self.asker.time_left();
        let depends_on_last_move = self.samples.influences.last_move;
        self.samples.last_moves = depends_on_last_move.then_some(self.asker.sampling);
        self.samples
    }
}

fn is_flawed<G: Variant>(game: &G, position: &G::Position, answer: Answer) -> bool {
    let Some(mv) = answer.as_move() else { return true };
    game.value(position) == Value::Win && game.value(&game.after(position, mv)) == Value::Win
}
