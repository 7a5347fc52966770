//! The positions at which a bot is examined: all reachable positions, or a random sample.

use std::collections::HashSet;
use std::ops::Range;

use ishitori_bot::Rng;
use ishitori_core::{Position, Value};

use super::side::Size;
use super::state_space::StateSpace;
use crate::sorting::Sort;
use crate::variants::Variant;

/// The positions (test cases) that a bot is asked about, indexed from the smallest up.
pub trait Cases<G: Variant>: Send + Sync {
    fn game(&self) -> &G;

    fn all(&self) -> Range<usize>;

    fn load(&self, index: usize, position: &mut G::Position);

    fn position(&self, index: usize) -> G::Position {
        let mut position = self.game().start();
        self.load(index, &mut position);
        position
    }
}

impl<G: Variant> Cases<G> for StateSpace<G> {
    fn game(&self) -> &G {
        &self.game
    }

    fn all(&self) -> Range<usize> {
        0..self.space.count()
    }

    fn load(&self, rank: usize, position: &mut G::Position) {
        self.space.load(rank, position);
    }
}

/// The randomly drawn positions of a spot check.
pub struct SampledPositions<G: Variant> {
    game: G,
    positions: Vec<G::Position>,
}

impl<G: Variant> SampledPositions<G> {
    /// Draws up to `count` positions, the start among them.
    ///
    /// Every order of magnitude of heap size is equally likely, and half the cases are won
    /// positions that were picked for having few winning moves.
    pub fn new(game: &G, count: usize, seed: u64) -> SampledPositions<G> {
        let mut rng = Rng::new(seed);
        let mut positions = HashSet::from([game.start()]);
        for attempt in 0..count.saturating_mul(20) {
            if positions.len() >= count {
                break;
            }
            let tries = if attempt % 2 == 0 { 1 } else { 4 };
            if let Some(hardest) = draw_hardest(game, tries, &mut rng) {
                positions.insert(hardest);
            }
        }
        SampledPositions::of(game, positions)
    }

    pub fn of(game: &G, positions: impl IntoIterator<Item = G::Position>) -> SampledPositions<G> {
        let mut positions = Vec::from_iter(positions);
        positions.order_by_key(Size::of);
        positions.dedup();
        SampledPositions { game: game.clone(), positions }
    }
}

/// Draws `tries` positions of one order of magnitude, and keeps the won one with the fewest
/// winning moves, or else a lost one. `None` if the game is over at all of them.
fn draw_hardest<G: Variant>(game: &G, tries: usize, rng: &mut Rng) -> Option<G::Position> {
    let largest_heap = game.start().heaps().iter().copied().max().unwrap_or(1);
    let most_stones = 2 << rng.below(largest_heap.ilog2() + 1);
    (0..tries)
        .map(|_| game.draw_small(most_stones, rng))
        .filter(|at| !game.is_over(at))
        .min_by_key(|at| (game.value(at) == Value::Loss, game.winning_moves(at).count()))
}

impl<G: Variant> Cases<G> for SampledPositions<G> {
    fn game(&self) -> &G {
        &self.game
    }

    fn all(&self) -> Range<usize> {
        0..self.positions.len()
    }

    fn load(&self, index: usize, position: &mut G::Position) {
        position.clone_from(&self.positions[index]);
    }
}
