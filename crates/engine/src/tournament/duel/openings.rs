//! The openings of a duel's pairs.

use anyhow::Result;
use ishitori_analysis::plan::{Event, OpeningBook, seeds};
use ishitori_analysis::variants::Variant;
use ishitori_bot::Rng;

/// In a game with at most so many positions, each is an opening once before any is twice.
const MOST_SHUFFLED: usize = 20_000;

pub struct DuelOpenings<G: Variant> {
    /// Every position in a shuffled order, or none if there are too many.
    shuffled: OpeningBook<G>,
    /// How many rounds, from the first, take their openings from `shuffled`.
    pub shuffled_rounds: u64,
    /// The openings of all later rounds.
    random: OpeningBook<G>,
}

impl<G: Variant> DuelOpenings<G> {
    pub fn new(game: &G, event: &Event, seed: u64) -> Result<Self> {
        let mut shuffled = Vec::new();
        let mut rng = Rng::new(seeds::openings(seed, event));
        if let Some(space) = game.space().ok().filter(|space| space.count() <= MOST_SHUFFLED) {
            for rank in 0..space.count() {
                shuffled.push(game.start());
                space.load(rank, &mut shuffled[rank]);
                shuffled.swap(rank, rng.below(rank as u32 + 1) as usize);
            }
        }
        Ok(DuelOpenings {
            shuffled_rounds: shuffled.len() as u64,
            shuffled: OpeningBook::List(shuffled),
            random: OpeningBook::new(game, event, seed)?,
        })
    }

    pub fn book_for(&self, round: u64) -> &OpeningBook<G> {
        if round < self.shuffled_rounds { &self.shuffled } else { &self.random }
    }
}
