//! The sampler's plan as data, for the handout's web page. The page samples a bot by this plan, so
//! it awards the same points as grading does.

use ishitori_core::Seat;
use serde::Serialize;

use super::games::{self, GamePlan, RateSource};
use super::{influences, rounds, steps};
use crate::policy::sampling::Sampling;
use crate::positions::StateSpace;
use crate::stats::{Z, student_quantile};
use crate::variants::Variant;

/// The fields are what the page's script reads. Each number is explained at its constant.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct QuestionPlan {
    /// The ranks in the order in which a bot is asked about them.
    order: Vec<u32>,
    /// The two streams of seeds, as text, since they do not fit a JavaScript number.
    sample_seed: String,
    game_seed: String,
    samples: u16,
    is_exhaustive: bool,
    most_hangs: Option<u64>,
    fewest_questions: usize,
    fewest_repeats: usize,
    most_rare_slips: usize,
    most_restarts_at_a_position: u16,
    replayed: usize,
    replayed_with_restarts: usize,
    most_tried: usize,
    seeds_tried: u16,
    tries: u16,
    score_games: u32,
    other_games: u32,
    first_other_game: u64,
    fewest_games: u32,
    questions_per_game: usize,
    most_restarts: usize,
    /// For each opponent, by the bot's seat.
    rate_sources: Vec<[RateSource; 2]>,
    fewest_processes: u16,
    most_processes: u16,
    /// The quantiles for testing whether processes disagree: that of the normal distribution, and
    /// those of Student's t for 1, 2, ... degrees of freedom.
    normal_quantile: f64,
    student_quantiles: Vec<f64>,
}

impl QuestionPlan {
    pub fn new<G: Variant>(states: &StateSpace<G>, plan: &GamePlan<G>, sampling: Sampling) -> Self {
        let sources = |opponent: &&_| Seat::BOTH.map(|seat| plan.source_of_rate(opponent, seat));
        QuestionPlan {
            order: rounds::asking_order(states),
            sample_seed: sampling.seed.to_string(),
            game_seed: (sampling.seed ^ games::GAME_STREAM).to_string(),
            samples: sampling.samples,
            is_exhaustive: sampling.is_exhaustive,
            most_hangs: sampling.most_hangs,
            fewest_questions: rounds::FEWEST_QUESTIONS,
            fewest_repeats: rounds::FEWEST_REPEATS,
            most_rare_slips: rounds::MOST_RARE_SLIPS,
            most_restarts_at_a_position: rounds::MOST_RESTARTS_AT_A_POSITION,
            replayed: influences::REPLAYED,
            replayed_with_restarts: influences::REPLAYED_WITH_RESTARTS,
            most_tried: influences::MOST_TRIED,
            seeds_tried: influences::SEEDS_TRIED,
            tries: influences::TRIES,
            score_games: games::SCORE_GAMES * u32::from(sampling.samples),
            other_games: games::OTHER_GAMES * u32::from(sampling.samples),
            first_other_game: games::FIRST_OTHER_GAME,
            fewest_games: games::FEWEST_GAMES,
            questions_per_game: games::QUESTIONS_PER_GAME,
            most_restarts: games::MOST_RESTARTS,
            rate_sources: plan.opponents.iter().map(sources).collect(),
            fewest_processes: steps::FEWEST_PROCESSES,
            most_processes: steps::MOST_PROCESSES,
            normal_quantile: Z,
            student_quantiles: (1..steps::MOST_PROCESSES)
                .map(|n| student_quantile(n.into()))
                .collect(),
        }
    }
}
