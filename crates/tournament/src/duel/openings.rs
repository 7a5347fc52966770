//! The openings of a duel's pairs.

use anyhow::Result;
use ishitori_analysis::plan::{Event, OpeningBook, Openings, seeds};
use ishitori_analysis::variants::Variant;
use ishitori_bot::Rng;

/// In a game with at most this many positions, random openings use every position once before
/// repeating any.
const MOST_SHUFFLED: usize = 20_000;
/// A short list of openings is repeated for at least this many rounds before it counts as
/// exhausted, since a stateful bot may play differently the second time.
const FEWEST_ROUNDS: usize = 16;

/// Every opening in shuffled order, followed by random openings of the same kind. The sequential
/// test may stop after any pair, so the user's order must not bias which openings were played.
pub struct DuelOpenings<G: Variant> {
    shuffled: OpeningBook<G>,
    /// How many rounds, from the first, take their openings from `shuffled`. It is 0 if there are
    /// too many openings.
    pub shuffled_rounds: u64,
    /// The openings of all later rounds. If `None`, later rounds cycle through `shuffled`.
    random: Option<OpeningBook<G>>,
}

impl<G: Variant> DuelOpenings<G> {
    pub fn new(game: &G, event: &Event, seed: u64) -> Result<Self> {
        let any_position = Event { openings: Openings::Random, ..event.clone() };
        let (mut shuffled, random) = match OpeningBook::new(game, event, seed)? {
            OpeningBook::List(list) => (list, None),
            _ => (few_positions(game), Some(OpeningBook::new(game, &any_position, seed)?)),
        };
        let mut rng = Rng::new(seeds::openings(seed, event));
        for index in 0..shuffled.len() {
            shuffled.swap(index, rng.below(index as u32 + 1) as usize);
        }
        let rounds = FEWEST_ROUNDS.checked_next_multiple_of(shuffled.len()).unwrap_or(0);
        Ok(DuelOpenings {
            shuffled_rounds: rounds as u64,
            shuffled: OpeningBook::List(shuffled),
            random,
        })
    }

    pub fn book_for(&self, round: u64) -> &OpeningBook<G> {
        self.random.as_ref().filter(|_| round >= self.shuffled_rounds).unwrap_or(&self.shuffled)
    }
}

/// All the game's positions, or none if there are too many to shuffle.
fn few_positions<G: Variant>(game: &G) -> Vec<G::Position> {
    let Some(space) = game.space().ok().filter(|space| space.count() <= MOST_SHUFFLED) else {
        return Vec::new();
    };
    let mut positions = vec![game.start(); space.count()];
    positions.iter_mut().enumerate().for_each(|(rank, position)| space.load(rank, position));
    positions
}
