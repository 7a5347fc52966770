//! Finding out what makes a bot's answers differ, by changing one thing at a time.

use std::ops::ControlFlow;

use anyhow::Result;

use super::interview::{Interview, Reply, Series, Varying};
use super::spread::at_most;
use crate::policy::observed::{Chance, Influences};
use crate::policy::samples::Samples;
use crate::policy::sampling::Sampling;
use crate::variants::Variant;

/// At so many positions the bot must repeat its answers.
const REPLAYED: usize = 16;
/// The same, among positions at which asking costs a restart.
const REPLAYED_WITH_RESTARTS: usize = 2;
/// At most so many positions are tried with other seeds, or with other last moves.
const MOST_TRIED: usize = 2000;
const TRIES: u16 = Sampling::DEFAULT.samples;

/// What the answers in `samples` depend on. What a limit keeps from being tested is not ruled out.
pub fn find_influences<G: Variant>(
    interview: &mut Interview<G>,
    samples: &Samples,
) -> Result<Influences> {
    interview.watches_draws = false;
    interview.forgive_faults();
    let has_read_last_move = interview.bot.has_read_last_move();
    let per_position = interview.sampling.samples;
    // A single sample cannot show where the answers vary, and a few miss some last moves.
    let for_chance = suspects(samples, per_position == 1);
    let chance = if for_chance.is_empty() {
        Chance::None
    } else if fails_to_repeat(interview, samples, &for_chance)? {
        Chance::Unseeded
    } else if per_position > 1 && !has_read_last_move {
        Chance::Seeded
    } else {
        let most = if per_position == 1 { REPLAYED } else { MOST_TRIED };
        let ranks = at_most(&for_chance, most);
        if may_vary(interview, ranks, Varying::Seed)? { Chance::Seeded } else { Chance::None }
    };
    let last_move = has_read_last_move && {
        let for_last_move = suspects(samples, per_position < TRIES);
        may_vary(interview, at_most(&for_last_move, MOST_TRIED), Varying::LastMove)?
    };
    Ok(Influences { chance, last_move })
}

/// The ranks at which the bot varied its answers, or all if `is_any_suspect`. Those at which it
/// needed a restart stand in only if there are no others.
fn suspects(samples: &Samples, is_any_suspect: bool) -> Vec<usize> {
    let ranks = (0..samples.positions()).filter(|&rank| is_any_suspect || samples.varies_at(rank));
    let cheap: Vec<usize> = ranks.clone().filter(|&rank| !samples.restarts_at(rank)).collect();
    if cheap.is_empty() { ranks.take(REPLAYED_WITH_RESTARTS).collect() } else { cheap }
}

/// Whether the same questions get other answers than before, or than a moment ago.
fn fails_to_repeat<G: Variant>(
    interview: &mut Interview<G>,
    samples: &Samples,
    suspects: &[usize],
) -> Result<bool> {
    let per_position = interview.sampling.samples;
    let twice_in_a_row = |rank| Series { rank, samples: 0..2, varying: Varying::Nothing };
    let all = at_most(suspects, REPLAYED)
        .flat_map(|rank| [Series::new(rank, 0..per_position), twice_in_a_row(rank)]);
    let mut differs = false;
    interview.ask(all, |reply| {
        differs = match reply.series.varying {
            Varying::Nothing => varies(&reply),
            _ => !samples.has_exactly(reply.series.rank, reply.answers),
        };
        if differs { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(differs)
}

/// False only if the answers stayed the same at all the ranks, while one thing was varying.
fn may_vary<G: Variant>(
    interview: &mut Interview<G>,
    ranks: impl Iterator<Item = usize>,
    varying: Varying,
) -> Result<bool> {
    let all = ranks.map(|rank| Series { rank, samples: 0..TRIES, varying });
    let mut differs = false;
    let cutoff = interview.ask(all, |reply| {
        differs = varies(&reply);
        if differs { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(differs || cutoff.is_some())
}

fn varies<P>(reply: &Reply<P>) -> bool {
    reply.answers.iter().any(|answer| *answer != reply.answers[0])
}
