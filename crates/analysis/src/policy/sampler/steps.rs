//! The order in which a bot is asked, and what decides whether it must play games.
//!
//! A fresh process answers once at every position, and a second process is asked some of the same
//! questions in the order of a game. If the answers match, the bot's win rates are computed from
//! them. Otherwise the bot is stateful or has its own RNG, and its win rates are measured in real
//! games. A bot that states the probabilities of its moves is asked only once.

use anyhow::Result;

use super::games::{GamePlan, Games};
use super::influences::{find_influences, repeats_its_answers};
use super::rounds::Sampler;
use crate::asking::BotHandle;
use crate::plan::GameSettings;
use crate::policy::observed::{Influences, Played, Randomness};
use crate::policy::samples::Samples;
use crate::policy::sampling::Sampling;
use crate::positions::Cases;
use crate::progress::Progress;
use crate::variants::Variant;

/// A bot whose answers are not reproducible is measured in at least this many fresh processes.
pub(super) const FEWEST_PROCESSES: u16 = 4;
/// More processes are added up to this limit while their results disagree, as they do if the bot
/// makes one random choice per process.
pub(super) const MOST_PROCESSES: u16 = 16;
/// A slow bot plays `1 / EARLY_SHARE` of the games for its score before sampling finishes.
const EARLY_SHARE: u16 = 32;

/// Asks a bot about all the cases, and finds out what its answers depend on.
#[inline(never)]
pub fn learn<G: Variant>(
    cases: &dyn Cases<G>,
    plan: &GamePlan<G>,
    bot: &mut dyn BotHandle<G>,
    settings: &GameSettings,
    sampling: Sampling,
    progress: &Progress,
) -> Result<Samples> {
    let mut sampler = Sampler::new(cases, bot, settings, sampling, progress)?;
    let mut games = Games::new(plan, sampling);
    let bot = &*sampler.asker.bot;
    if plan.states.is_some() && bot.reports_randomness() && !bot.has_read_last_move() {
        sampler.asker.distributions = Some(Default::default());
    }
    sampler.ask_once_everywhere()?;
    if let Some(stated) = sampler.asker.distributions.take().filter(|it| !it.is_empty()) {
        let is_known = |rank| sampler.samples.is_deterministic(rank) || !stated.at(rank).is_empty();
        if sampler.ranks().all(is_known) {
            sampler.samples.distributions = Some(stated);
            return Ok(sampler.finish());
        }
        // The bot also uses randomness directly, so all its moves have to be sampled.
        sampler = Sampler::new(cases, sampler.asker.bot, settings, sampling, progress)?;
        sampler.ask_once_everywhere()?;
    }
    let mut is_repeatable =
        sampler.repeats_in_a_fresh_process(|samples, count| games.visited_ranks(samples, count))?;
    // If the budget may not last for all the samples, a bot that reads the last move plays some
    // games first. Its win rate can only come from games or from a complete set of answers.
    let mut early = Played::default();
    if is_repeatable && sampler.asker.bot.has_read_last_move() && sampler.asker.is_short_of_time() {
        sampler.samples.influences.last_move = true;
        games.clone().play_for_score(&mut sampler, EARLY_SHARE, &mut early)?;
    }
    // A game sends a different last move than a sample would, so games add samples only once the
    // last move is known not to matter.
    let mut has_sampled_games = false;
    if is_repeatable {
        sampler.ask_again()?;
        sampler.ask_for_the_rest()?;
        sampler.ask_past_restarts()?;
        has_sampled_games = !sampler.asker.bot.has_read_last_move();
        if has_sampled_games {
            games.add_samples(&mut sampler)?;
        }
        is_repeatable = repeats_its_answers(&mut sampler)?;
    }
    if is_repeatable {
        find_influences(&mut sampler)?;
        let Influences { randomness, last_move } = sampler.samples.influences;
        let has_table = sampler.samples.last_move_table.is_some();
        if plan.states.is_none() || (last_move && !has_table) {
            let mut played = Played::default();
            games.play_for_score(&mut sampler, 1, &mut played)?;
            if played.score_games.trials() < early.score_games.trials() {
                played = early;
            }
            games.play_opponents(&mut sampler, 1, &mut played)?;
            sampler.samples.played = Some(played);
        } else if randomness != Randomness::None && !has_sampled_games {
            games.add_samples(&mut sampler)?;
        }
    } else {
        measure_in_fresh_processes(&mut sampler, &mut games)?;
    }
    Ok(sampler.finish())
}

/// Samples only the moves, at a few more positions, for a bot that has been sampled before.
pub fn learn_moves<G: Variant>(
    cases: &dyn Cases<G>,
    bot: &mut dyn BotHandle<G>,
    settings: &GameSettings,
    sampling: Sampling,
) -> Result<Samples> {
    let sampling = Sampling { is_exhaustive: true, ..sampling };
    let progress = Progress::hidden();
    let mut sampler = Sampler::new(cases, bot, settings, sampling, &progress)?;
    sampler.asker.is_fresh = false;
    sampler.ask_once_everywhere()?;
    sampler.ask_for_the_rest()?;
    sampler.samples.influences.last_move = sampler.asker.bot.has_read_last_move();
    Ok(sampler.finish())
}

/// Each process first plays the games that determine the score, while only games have affected its
/// state, and then answers at every position.
fn measure_in_fresh_processes<G: Variant>(
    sampler: &mut Sampler<G>,
    games: &mut Games<G>,
) -> Result<()> {
    sampler.keep_only_first_answers();
    let last_move = sampler.asker.bot.has_read_last_move();
    sampler.samples.influences = Influences { randomness: Randomness::Unseeded, last_move };
    let samples_each = sampler.asker.sampling.samples.div_ceil(FEWEST_PROCESSES);
    let mut played = Played::default();
    for process in 0..MOST_PROCESSES {
        let disagree = played.score_games.disagree() || played.right_moves.disagree();
        if (process >= FEWEST_PROCESSES && !disagree) || sampler.asker.cutoff().is_some() {
            break;
        }
        sampler.asker.restart()?;
        games.play_for_score(sampler, FEWEST_PROCESSES, &mut played)?;
        played.right_moves.push(sampler.ask_everywhere(samples_each)?);
        games.play_opponents(sampler, FEWEST_PROCESSES, &mut played)?;
    }
    sampler.samples.played = Some(played);
    sampler.ask_past_restarts()
}
