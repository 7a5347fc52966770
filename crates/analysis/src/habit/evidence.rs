//! How well a description fits what a bot did at a sample of positions.

use ishitori_bot::Rng;
use ishitori_core::Takes;

use super::description::Description;
use super::options::{MoveSet, Options};
use crate::policy::{Choice, Flaws, Policy};
use crate::positions::Cases;
use crate::variants::Variant;

/// Descriptions are tried at no more positions than this.
const SAMPLE: usize = 512;
/// The share of positions at which a habit must hold.
pub const NEARLY_ALL: f64 = 0.9;
/// A description is given up once it has more misses than this, and more misses than hits.
const MOST_EARLY_MISSES: f64 = 6.0;
/// Blind chance finds winning moves too. A bot that finds so many more is not playing at random.
const MOST_LUCK: f64 = 0.1;

/// What the bot did at one position, where it made only legal moves.
struct Observation {
    options: Options,
    played: Vec<Takes>,
    /// How many answers it gave, or how many moves a built-in has.
    answers: u32,
    /// The share of the answers that its favourite move has.
    favourite_share: f64,
    winning_chance: f64,
    is_mistake: bool,
}

pub struct Sample {
    observations: Vec<Observation>,
    /// Answers that vary with the opponent's last move are no sign of chance.
    may_be_random: bool,
}

/// What speaks for a description that fits.
pub struct Fit {
    /// How much it tells about the bot's moves, less what it takes to list the exceptions.
    pub bits: f64,
    /// Whether the bot seems to choose blindly among the moves that fit.
    pub is_random: bool,
}

impl Sample {
    pub fn draw<G: Variant>(cases: &dyn Cases<G>, bot: &Policy, flaws: &Flaws) -> Sample {
        let game = cases.game();
        let known = bot.known(cases);
        let mut rng = Rng::new(0);
        let mut chooser = bot.chooser(game);
        let mut observations = Vec::new();
        for index in 0..known.min(SAMPLE) {
            let rank = if known <= SAMPLE { index } else { rng.below(known as u32) as usize };
            let position = cases.position(rank);
            let choice = chooser.at(rank, &position);
            if choice.forfeits.is_none() {
                let mut options = Options::default();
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

    /// `None` unless the description speaks of most positions, holds at nearly all of those, and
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
    fn new(options: Options, choice: &Choice, is_mistake: bool) -> Observation {
        let winning = Vec::from_iter(options.winning.iter().map(|&mv| Takes::from(mv)));
        let favourite = choice.ranges.iter().map(|range| range.weight).max().unwrap_or(0);
        Observation {
            options,
            played: choice.ranges.iter().map(|range| range.takes).collect(),
            answers: choice.total,
            favourite_share: f64::from(favourite) / f64::from(choice.total),
            winning_chance: choice.chance_of(&winning),
            is_mistake,
        }
    }
}

#[derive(Default)]
struct Tally {
    /// The positions at which the description picks any move.
    described: usize,
    /// Those at which it rules a move out, and the bot keeps to it.
    hits: f64,
    misses: f64,
    bits: f64,
    mistakes_that_fit: usize,
    /// The mistakes that fit, at positions where the description picks no winning move.
    forced_mistakes: usize,
    spread: Spread,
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

/// The bot's answers beside those of blind chance, where a description leaves it a choice.
#[derive(Default)]
struct Spread {
    positions: f64,
    /// The positions at which no move has much more than three quarters of the answers.
    without_favourite: f64,
    different_moves: f64,
    different_moves_by_chance: f64,
    wins: f64,
    wins_by_chance: f64,
}

impl Spread {
    fn add(&mut self, seen: &Observation, moves: f64, winning: f64) {
        let chance_to_be_missed = (1.0 - 1.0 / moves).powf(seen.answers.into());
        self.positions += 1.0;
        self.without_favourite += f64::from(seen.favourite_share < 0.8);
        self.different_moves += f64::from(seen.played.iter().map(|run| run.count()).sum::<u32>());
        self.different_moves_by_chance += moves * (1.0 - chance_to_be_missed);
        self.wins += seen.winning_chance;
        self.wins_by_chance += winning / moves;
    }

    fn is_random(&self) -> bool {
        self.positions >= 5.0
            && self.without_favourite >= 0.75 * self.positions
            && self.different_moves >= 0.75 * self.different_moves_by_chance
            && self.wins <= self.wins_by_chance + MOST_LUCK * self.positions
    }
}
