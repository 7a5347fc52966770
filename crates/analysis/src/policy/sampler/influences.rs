//! Finding out what makes a bot's answers differ, by changing one thing at a time.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;

use super::asker::{Inputs, Query, Reply, at_most};
use super::rounds::Sampler;
use crate::policy::answer::Answer;
use crate::policy::observed::{Influences, Randomness};
use crate::policy::samples::LastMoveTable;
use crate::policy::sampling::Sampling;
use crate::variants::Variant;

/// The most positions that are asked again to check that the bot's answers are reproducible.
pub(super) const REPLAYED: usize = 16;
/// The most positions that are asked again if each of them causes a restart.
pub(super) const REPLAYED_WITH_RESTARTS: usize = 2;
/// The most positions that are tried with other last moves.
pub(super) const MOST_TRIED: usize = 2000;
/// A random bot may ignore the last move with some seeds, so it is tried with up to this many.
pub(super) const SEEDS_TRIED: u16 = 4;
pub(super) const TRIES: u16 = Sampling::DEFAULT.samples;

/// Whether the questions that got different answers at one position get those answers again.
pub(super) fn repeats_its_answers<G: Variant>(sampler: &mut Sampler<G>) -> Result<bool> {
    let cases = sampler.cases();
    let mut expected = Vec::new();
    for rank in at_most(&suspects(sampler, false), REPLAYED) {
        for (sample, answer) in sampler.samples.different_at(rank).take(TRIES.into()) {
            // Asking twice in a row exposes a bot that alternates between its moves.
            expected.extend([(rank, sample, answer); 2]);
        }
    }
    let all = expected.iter().map(|&(rank, at, _)| Query::samples(cases, rank, at..at + 1));
    let mut answers = expected.iter().map(|&(_, _, answer)| answer);
    let mut is_repeated = true;
    sampler.asker.probe(all, |reply| {
        is_repeated &=
            answers.next() == Some(reply.answers[0]) || reply.answers == [Answer::TIMEOUT];
        ControlFlow::Continue(())
    })?;
    Ok(is_repeated)
}

/// Records whether the answers of a reproducible bot depend on the seed, and on the last move.
pub(super) fn find_influences<G: Variant>(sampler: &mut Sampler<G>) -> Result<()> {
    let mut is_seeded = sampler.samples.varies();
    let mut last_move = false;
    let mut is_all_tried = true;
    let mut table = LastMoveTable::default();
    if sampler.asker.bot.has_read_last_move() {
        // With few samples some last moves were never sent, so every position is a suspect.
        let ranks = suspects(sampler, sampler.asker.sampling.samples < TRIES);
        let tried = try_last_moves(sampler, at_most(&ranks, MOST_TRIED), 0, &mut table)?;
        is_all_tried = tried.is_finished && ranks.len() <= MOST_TRIED;
        // If a limit cut the test short, assume that the dependence exists.
        last_move = tried.has_varied || !tried.is_finished;
        is_seeded &= tried.differs_from_samples || !tried.is_finished;
        for seed_sample in 1..SEEDS_TRIED {
            if is_seeded && !last_move {
                let tried =
                    try_last_moves(sampler, at_most(&ranks, MOST_TRIED), seed_sample, &mut table)?;
                last_move = tried.has_varied || !tried.is_finished;
            }
        }
    }
    // Likewise, if the time budget ran out, assume that the bot depends on the inputs that it read.
    if sampler.asker.time_left() == Some(Duration::ZERO) {
        last_move |= sampler.asker.bot.has_read_last_move();
        is_seeded |= sampler.has_used_randomness() && !last_move;
        is_all_tried = false;
    }
    // A single sample cannot show where the answers vary.
    if sampler.asker.sampling.samples == 1 && !is_seeded {
        is_seeded = varies_with_the_seed(sampler)?;
    }
    let randomness = if is_seeded { Randomness::Seeded } else { Randomness::None };
    sampler.samples.influences = Influences { randomness, last_move };
    if last_move && !is_seeded && is_all_tried && complete(sampler, &mut table)? {
        weight_last_moves_equally(sampler, &table);
        sampler.samples.last_move_table = Some(table);
    }
    Ok(())
}

/// Replaces the samples with exactly one for each last move, so that the accuracy is exact.
fn weight_last_moves_equally<G: Variant>(sampler: &mut Sampler<G>, table: &LastMoveTable) {
    let cases = sampler.cases();
    for rank in cases.all() {
        let candidates = cases.game().last_moves(&cases.position(rank));
        sampler.samples.keep_only_first(rank);
        let count: u32 = candidates.iter().map(|takes| takes.count()).sum();
        for sample in sampler.samples.count_at(rank)..count as u16 {
            let last_move = sampler.asker.sampling.last_move(rank, sample, &candidates);
            table.get(rank, last_move).into_iter().for_each(|it| sampler.samples.add(rank, it));
        }
    }
}

/// The ranks at which the bot varied its answers, or all ranks if `is_any_suspect`. Ranks at which
/// the bot needed a restart are used only if there are no others.
fn suspects<G: Variant>(sampler: &Sampler<G>, is_any_suspect: bool) -> Vec<usize> {
    let samples = &sampler.samples;
    let ranks = sampler.ranks().filter(|&rank| is_any_suspect || samples.varies_at(rank));
    let cheap: Vec<usize> = ranks.clone().filter(|&rank| !samples.restarts_at(rank)).collect();
    if cheap.is_empty() { ranks.take(REPLAYED_WITH_RESTARTS).collect() } else { cheap }
}

#[derive(Default)]
struct LastMoveTrial {
    /// Whether the last move alone has changed an answer.
    has_varied: bool,
    /// Whether the same last moves got other answers with other seeds.
    differs_from_samples: bool,
    is_finished: bool,
}

/// Asks with the last moves of all samples, but always with the seed of `seed_sample`.
fn try_last_moves<G: Variant>(
    sampler: &mut Sampler<G>,
    ranks: impl Iterator<Item = usize>,
    seed_sample: u16,
    table: &mut LastMoveTable,
) -> Result<LastMoveTrial> {
    let cases = sampler.cases();
    let sampling = sampler.asker.sampling;
    let samples = &sampler.samples;
    let all = ranks.map(|rank| {
        let range = 0..samples.count_at(rank).max(TRIES);
        Query {
            inputs: Inputs::OnlyLastMoveVaries(seed_sample),
            ..Query::samples(cases, rank, range)
        }
    });
    let mut trial = LastMoveTrial::default();
    let cutoff = sampler.asker.probe(all, |Reply { query, answers, .. }| {
        let rank = query.rank();
        let sampled = &answers[..answers.len().min(samples.count_at(rank).into())];
        trial.has_varied |= varies(answers);
        trial.differs_from_samples |= !samples.has_exactly(rank, sampled);
        let candidates = cases.game().last_moves(&query.position);
        for (sample, &answer) in (0..).zip(answers) {
            table.insert(rank, sampling.last_move(rank, sample, &candidates), answer);
        }
        ControlFlow::Continue(())
    })?;
    Ok(LastMoveTrial { is_finished: cutoff.is_none(), ..trial })
}

fn varies_with_the_seed<G: Variant>(sampler: &mut Sampler<G>) -> Result<bool> {
    let cases = sampler.cases();
    let ranks = suspects(sampler, true);
    let all = at_most(&ranks, REPLAYED).map(|rank| Query {
        inputs: Inputs::OnlySeedVaries,
        ..Query::samples(cases, rank, 0..TRIES)
    });
    let mut has_varied = false;
    sampler.asker.probe(all, |reply| {
        has_varied |= varies(reply.answers);
        ControlFlow::Continue(())
    })?;
    Ok(has_varied)
}

/// Fills in the answers that a deterministic bot's table lacks, and returns whether it then covers
/// every position and last move. That includes no last move, as in a game from an opening.
fn complete<G: Variant>(sampler: &mut Sampler<G>, table: &mut LastMoveTable) -> Result<bool> {
    let cases = sampler.cases();
    if cases.all().end > MOST_TRIED || sampler.ranks().count() < cases.all().end {
        return Ok(false);
    }
    let mut missing = Vec::new();
    for rank in sampler.ranks() {
        let position = cases.position(rank);
        let ranges = cases.game().last_moves(&position);
        let candidates = Vec::from_iter(ranges.iter().flat_map(|takes| takes.moves()).map(Some));
        if candidates.len() > TRIES.into() {
            return Ok(false);
        }
        let samples = &sampler.samples;
        let has_met_all = usize::from(samples.count_at(rank)) >= candidates.len();
        let only_answer = samples.first_at(rank).filter(|_| !samples.varies_at(rank));
        for last_move in candidates.into_iter().chain([None]) {
            let is_settled = samples.is_deterministic(rank)
                || samples.restarts_at(rank)
                || (has_met_all && last_move.is_some());
            match only_answer.filter(|_| is_settled) {
                _ if table.get(rank, last_move).is_some() => {}
                Some(answer) => table.insert(rank, last_move, answer),
                None => missing.push(Query {
                    inputs: Inputs::Given { seed: sampler.asker.sampling.seed(rank, 0), last_move },
                    ..Query::samples(cases, rank, 0..1)
                }),
            }
        }
    }
    let cutoff = sampler.asker.probe(missing, |Reply { query, answers, .. }| {
        if let Inputs::Given { last_move, .. } = query.inputs {
            table.insert(query.rank(), last_move, answers[0]);
        }
        ControlFlow::Continue(())
    })?;
    Ok(cutoff.is_none())
}

fn varies(answers: &[Answer]) -> bool {
    answers.iter().any(|answer| *answer != answers[0])
}
