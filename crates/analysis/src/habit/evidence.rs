//! How well a description fits what a bot did at a sample of positions.

use std::ops::RangeInclusive;

use ishitori_bot::Rng;
use ishitori_core::Takes;

use super::description::Description;
use super::options::{MoveSet, PositionMoves};
use crate::policy::{Choice, Flaws, Policy};
use crate::positions::Cases;
use crate::variants::Variant;

/// Descriptions are tried at no more positions than this.
const SAMPLE: usize = 512;
/// The share of positions at which a habit must hold.
pub const NEARLY_ALL: f64 = 0.9;
/// A description is rejected once it has more misses than this, and more misses than hits.
const MOST_EARLY_MISSES: f64 = 6.0;
/// A bot is only said to play at random if its rate of winning moves, divided by that of uniformly
/// random play, is in this range. The range allows for picking the heap first and then the take.
const LUCK: RangeInclusive<f64> = 0.8..=1.33;

/// What the bot did at one position, where it made only legal moves.
struct Observation {
    options: PositionMoves,
    played: Vec<Takes>,
    /// How many answers the bot gave, or how many moves a built-in has.
    answers: f64,
    /// The share of the answers that were the bot's most frequent move.
    favourite_share: f64,
    winning_probability: f64,
    is_mistake: bool,
}

pub struct Sample {
    observations: Vec<Observation>,
    /// False if the answers depend on the last move, since variation is then no sign of randomness.
    may_be_random: bool,
}

/// The evidence for a description that fits.
pub struct Fit {
    /// The information gain about the bot's moves, minus the bits needed to list the exceptions.
    pub bits: f64,
    /// Whether the bot seems to choose at random among the moves that fit.
    pub is_random: bool,
}

impl Sample {
    pub fn draw<G: Variant>(cases: &dyn Cases<G>, bot: &Policy, flaws: &Flaws) -> Sample {
        let game = cases.game();
        let known = bot.known(cases);
        let mut rng = Rng::new(0);
        let mut chooser = bot.chooser(game);
        let mut observations = Vec::new();
        let count = known.count();
        for index in 0..count.min(SAMPLE) {
            let rank =
                known.nth(if count <= SAMPLE { index } else { rng.below(count as u32) as usize });
            let position = cases.position(rank);
            let choice = chooser.at(rank, &position);
            if choice.forfeits.is_none() {
                let mut options = PositionMoves::default();
                options.load(game, &position);
                options.load_winning(game, &position);
                observations.push(Observation::new(options, choice, flaws.contains(rank as u32)));
            }
        }
        // In a random order, a few misses at the start are enough to refute a description.
        observations.sort_by_cached_key(|_| rng.next_u64());
        Sample { observations, may_be_random: !bot.depends_on_last_move() }
    }

    /// The take that the bot makes most often, and its largest, unless they are 1.
    pub fn favoured_takes(&self) -> Vec<u32> {
        let played = self.observations.iter().flat_map(|seen| &seen.played);
        let mut takes = Vec::from_iter(played.map(|takes| takes.max));
        takes.sort_unstable();
        let commonest = takes.chunk_by(|a, b| a == b).max_by_key(|same| same.len());
        let mut favoured = Vec::from_iter(commonest.map(|same| same[0]));
        favoured.extend(takes.last());
        favoured.dedup();
        favoured.retain(|&take| take > 1);
        favoured
    }

    /// `None` unless the description applies to most positions, holds at nearly all of those, and
    /// accounts for most of the mistakes.
    pub fn fit(&self, description: Description) -> Option<Fit> {
        let most_misses = (1.0 - NEARLY_ALL) * self.observations.len() as f64;
        let mut tally = Tally::default();
        let mut picked = MoveSet::default();
        for seen in &self.observations {
            description.pick(&seen.options, &mut picked);
            tally.add(seen, &picked);
            if tally.misses > most_misses.min(tally.hits.max(MOST_EARLY_MISSES)) {
                return None;
            }
        }
        let is_random = self.may_be_random && tally.spread.is_random();
        let caused = if is_random { tally.mistakes_that_fit } else { tally.forced_mistakes };
        let mistakes = self.observations.iter().filter(|seen| seen.is_mistake).count();
        let tested = tally.hits + tally.misses;
        let is_habit = 2 * tally.described >= self.observations.len()
            && tally.hits >= NEARLY_ALL * tested
            && caused > 0
            && 2 * caused >= mistakes;
        let exceptions = tally.misses * (tested / tally.misses.max(1.0)).max(1.0).log2();
        is_habit.then_some(Fit { bits: tally.bits - exceptions, is_random })
    }
}

impl Observation {
    fn new(options: PositionMoves, choice: &Choice, is_mistake: bool) -> Observation {
        let winning = Vec::from_iter(options.winning.iter().map(|&mv| Takes::from(mv)));
        let favourite = choice.ranges.iter().map(|range| range.weight).max().unwrap_or(0);
        Observation {
            options,
            played: choice.ranges.iter().map(|range| range.takes).collect(),
            answers: choice.total as f64,
            favourite_share: favourite as f64 / choice.total as f64,
            winning_probability: choice.probability_of(&winning),
            is_mistake,
        }
    }
}

#[derive(Default)]
struct Tally {
    /// The positions at which the description picks any move.
    described: usize,
    /// The positions at which the description rules out some move, and the bot follows it.
    hits: f64,
    misses: f64,
    bits: f64,
    mistakes_that_fit: usize,
    /// The mistakes that fit, at positions where the description picks no winning move.
    forced_mistakes: usize,
    spread: RandomnessEvidence,
}

impl Tally {
    fn add(&mut self, seen: &Observation, picked: &MoveSet) {
        if picked.is_empty() {
            return;
        }
        self.described += 1;
        if !seen.played.iter().all(|&takes| picked.includes(takes)) {
            self.misses += 1.0;
            return;
        }
        let moves = picked.count();
        let legal = seen.options.move_count();
        let winning = seen.options.winning.iter().filter(|&&mv| picked.includes(mv.into())).count();
        self.hits += f64::from(moves < legal);
        self.bits += (f64::from(legal) / f64::from(moves)).log2();
        self.mistakes_that_fit += usize::from(seen.is_mistake);
        self.forced_mistakes += usize::from(seen.is_mistake && winning == 0);
        if moves > 1 {
            self.spread.add(seen, moves.into(), winning as f64);
        }
    }
}

/// The bot's answers compared with uniformly random play, where a description allows several moves.
#[derive(Default)]
struct RandomnessEvidence {
    positions: f64,
    /// The positions at which no move has much more than three quarters of the answers.
    without_favourite: f64,
    different_moves: f64,
    different_moves_at_random: f64,
    wins: f64,
    wins_at_random: f64,
    /// The variance of `wins` for a bot that does play at random.
    variance: f64,
    /// The positions at which the description allows a winning move. `never_wins` counts those
    /// where the bot never played one, minus the count expected of random play.
    won_positions: f64,
    never_wins: f64,
    /// The variance of `never_wins` for a bot that does play at random.
    never_wins_variance: f64,
}

impl RandomnessEvidence {
    fn add(&mut self, seen: &Observation, moves: f64, winning: f64) {
        let probability_of_a_miss = (1.0 - 1.0 / moves).powf(seen.answers);
        self.positions += 1.0;
        self.without_favourite += f64::from(seen.favourite_share < 0.8);
        self.different_moves += f64::from(seen.played.iter().map(|run| run.count()).sum::<u32>());
        self.different_moves_at_random += moves * (1.0 - probability_of_a_miss);
        self.wins += seen.winning_probability;
        let share = winning / moves;
        self.wins_at_random += share;
        self.variance += share * (1.0 - share) / seen.answers;
        if winning > 0.0 {
            self.won_positions += 1.0;
            let by_bad_luck = (1.0 - share).powf(seen.answers);
            self.never_wins += f64::from(seen.winning_probability == 0.0) - by_bad_luck;
            self.never_wins_variance += by_bad_luck * (1.0 - by_bad_luck);
        }
    }

    fn is_random(&self) -> bool {
        let noise = 2.0 * self.variance.sqrt();
        self.positions >= 5.0
            && self.without_favourite >= 0.75 * self.positions
            && self.different_moves >= 0.75 * self.different_moves_at_random
            && self.never_wins <= 0.2 * self.won_positions + 2.0 * self.never_wins_variance.sqrt()
            && self.wins + noise >= LUCK.start() * self.wins_at_random
            && self.wins - noise <= LUCK.end() * self.wins_at_random
    }
}
