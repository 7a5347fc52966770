//! The three rounds in which a bot's answers are gathered.
//!
//! The first asks once at every position. The second asks again at some, to test whether a bot
//! that drew no chance does repeat itself. The third asks for the other samples wherever they may
//! differ. So a bot whose asking stops early has been seen at as many positions as can be, and the
//! order of the questions does not depend on how they fall into batches.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use ishitori_core::Value;

use super::interview::{Interview, Reply, Series};
use super::spread::{at_most, spread};
use crate::policy::observed::Cutoff;
use crate::policy::samples::{Answer, Samples};
use crate::progress::Progress;
use crate::text::{self, plural};
use crate::variants::Variant;

/// The most questions that one bot is asked in all.
const MOST_QUESTIONS: usize = 160_000_000;
/// The most different answers that are kept of one bot.
const MOST_ANSWERS: usize = 60_000_000;
/// The first two rounds have at least so many questions, unless that is over half of all samples.
/// A slip that comes once in 50 moves then shows with a chance of over 99%.
const FEWEST_QUESTIONS: usize = 256;
/// The fewest questions of the second round, with the same exception.
const FEWEST_REPEATS: usize = 64;

/// The answer to sample 0 at one position.
#[derive(Clone, Copy)]
struct FirstAnswer {
    answer: Answer,
    /// Whether it drew on the seed or the last move, if that could be seen.
    drew: Option<bool>,
    /// Whether it is a fault, or throws a win away.
    is_flawed: bool,
}

/// An answer of the second round that the first round did not foretell.
struct Surprise {
    rank: usize,
    sample: u16,
    answer: Answer,
}

/// Asks a bot about all the cases of its interview.
///
/// A fault that costs a restart is the last answer at its position. Asking stops when the bot
/// passes a limit.
pub fn sample<G: Variant>(interview: &mut Interview<G>, progress: &Progress) -> Result<Samples> {
    let sampling = interview.sampling;
    let count = interview.cases.all().end;
    ensure!(
        count * usize::from(sampling.samples) <= MOST_QUESTIONS,
        "{} at each of {} are past the limit of {} questions\n\
         help: lower --samples, or spot-check with `compare --positions N`",
        plural(sampling.samples.into(), "sample"),
        plural(count as u64, "position"),
        text::count(MOST_QUESTIONS as u64)
    );
    let mut rounds =
        Rounds { interview, progress, first: Vec::new(), surprise: None, cutoff: None };
    rounds.ask_once_everywhere()?;
    rounds.ask_again()?;
    let mut samples = rounds.ask_for_the_rest()?;
    samples.cutoff = rounds.cutoff;
    samples.faults = interview.take_faults();
    samples.causes = interview.take_causes();
    samples.misreading = interview.misreading();
    samples.last_moves = interview.bot.has_read_last_move().then_some(sampling);
    Ok(samples)
}

struct Rounds<'a, 'i, G: Variant> {
    interview: &'a mut Interview<'i, G>,
    progress: &'a Progress,
    /// By rank, as far as the first round came.
    first: Vec<FirstAnswer>,
    surprise: Option<Surprise>,
    cutoff: Option<Cutoff>,
}

impl<G: Variant> Rounds<'_, '_, G> {
    fn ask_once_everywhere(&mut self) -> Result<()> {
        let cases = self.interview.cases;
        let samples = self.interview.sampling.samples;
        let all = cases.all().map(|rank| Series::new(rank, 0..1));
        self.cutoff = self.interview.ask(all, |Reply { position, answers, drew, .. }| {
            let answer = answers[0];
            let is_flawed = is_flawed(cases.game(), position, answer);
            let first = FirstAnswer { answer, drew, is_flawed };
            if samples == 1 || !first.leaves_doubt() {
                self.progress.advance(1);
            }
            self.first.push(first);
            ControlFlow::Continue(())
        })?;
        Ok(())
    }

    fn ask_again(&mut self) -> Result<()> {
        if !self.first.iter().any(|first| first.drew == Some(false)) {
            return Ok(());
        }
        let repeats = self.repeats();
        let cutoff = self.interview.ask(repeats, |Reply { series, answers, drew, .. }| {
            let answer = answers[0];
            if !self.first[series.rank].foretells(answer, drew) {
                let sample = series.samples.start;
                self.surprise.get_or_insert(Surprise { rank: series.rank, sample, answer });
            }
            // To stop within a batch would let its size decide what a bot with a memory has seen.
            ControlFlow::Continue(())
        })?;
        self.cutoff = self.cutoff.or(cutoff);
        Ok(())
    }

    /// The questions of the second round. Up to half go where the bot went wrong or drew chance,
    /// since a rare slip of the first round lies there. The others are spread evenly.
    fn repeats(&self) -> Vec<Series> {
        let samples = usize::from(self.interview.sampling.samples);
        let ranks_where = |is_wanted: fn(&FirstAnswer) -> bool| {
            let ranks = (0..).zip(&self.first);
            Vec::<u32>::from_iter(ranks.filter(|(_, first)| is_wanted(first)).map(|(rank, _)| rank))
        };
        let steady = ranks_where(|first| first.drew == Some(false));
        let suspects = ranks_where(|first| first.drew.is_some_and(|drew| drew || first.is_flawed));
        let count = (steady.len() / 4)
            .max(FEWEST_REPEATS)
            .max(FEWEST_QUESTIONS.saturating_sub(self.first.len()))
            .min(steady.len() * (samples / 2).saturating_sub(1));
        let mut ranks = Vec::from_iter(at_most(&suspects, count / 2));
        ranks.extend(spread(&steady, count - ranks.len()));
        let series = |(index, rank): (usize, u32)| {
            let sample = (1 + index % (samples - 1)) as u16;
            Series::new(rank as usize, sample..sample + 1)
        };
        ranks.into_iter().enumerate().map(series).collect()
    }

    /// After a surprise, no position is taken on trust.
    fn ask_for_the_rest(&mut self) -> Result<Samples> {
        let per_position = self.interview.sampling.samples;
        let first = &self.first;
        let surprise = &self.surprise;
        let is_open = |rank: &usize| {
            let first = first[*rank];
            per_position > 1
                && !first.answer.costs_restart()
                && (surprise.is_some() || first.leaves_doubt())
        };
        let rest = (0..first.len()).filter(is_open).map(|rank| Series::new(rank, 1..per_position));

        let mut samples = Samples::default();
        let fill_up_to = |samples: &mut Samples, end: usize| {
            for first in &first[samples.positions()..end] {
                let times = if first.leaves_doubt() { 1 } else { per_position };
                samples.push_repeated(first.answer, times);
            }
        };
        let mut all = Vec::new();
        let cutoff = self.interview.ask(rest, |Reply { series, answers, .. }| {
            fill_up_to(&mut samples, series.rank);
            all.clear();
            all.push(first[series.rank].answer);
            all.extend(answers);
            if let Some(surprise) = surprise.as_ref().filter(|seen| seen.rank == series.rank) {
                surprise.put_among(&mut all);
            }
            samples.push(&all);
            self.progress.advance(first[series.rank].leaves_doubt().into());
            match samples.different_answers() {
                ..=MOST_ANSWERS => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            }
        })?;
        ensure!(
            samples.different_answers() <= MOST_ANSWERS,
            "the bot has given more different answers than the limit of {}\n\
             help: lower --samples",
            text::count(MOST_ANSWERS as u64)
        );
        fill_up_to(&mut samples, first.len());
        samples.has_unasked_seeds =
            surprise.is_none() && first.iter().any(|first| first.drew == Some(false));
        self.cutoff = self.cutoff.or(cutoff);
        Ok(samples)
    }
}

impl FirstAnswer {
    /// Whether other samples may differ from it, and are to be asked for.
    fn leaves_doubt(self) -> bool {
        self.drew != Some(false) && !self.answer.costs_restart()
    }

    /// Whether a later answer at its position is what a bot without a memory or hidden chance
    /// would give. Such a bot draws at a position either every time or never.
    fn foretells(self, answer: Answer, drew: Option<bool>) -> bool {
        let draws_alike = drew.is_none() || drew == self.drew;
        draws_alike && (self.drew == Some(true) || answer == self.answer)
    }
}

impl Surprise {
    /// A slip that has been seen counts, even if it does not come again.
    fn put_among(&self, answers: &mut Vec<Answer>) {
        if answers.contains(&self.answer) {
            return;
        }
        match answers.get_mut(usize::from(self.sample)) {
            Some(later) if !later.costs_restart() => *later = self.answer,
            _ => answers.push(self.answer),
        }
    }
}

fn is_flawed<G: Variant>(game: &G, position: &G::Position, answer: Answer) -> bool {
    let Some(mv) = answer.as_move() else { return true };
    let mut next = position.clone();
    game.play_unchecked(&mut next, mv);
    game.value(position) == Value::Win && game.value(&next) == Value::Win
}
