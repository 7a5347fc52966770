//! The positions that a bot is examined at: all that play reaches, or some that were drawn.

use std::collections::HashSet;
use std::ops::Range;

use ishitori_bot::Rng;
use ishitori_core::{Move, Position, Value};

use super::size::Size;
use super::state_space::StateSpace;
use crate::variants::Variant;

/// The cases that a bot is asked about. They are numbered, the smallest positions first.
pub trait Cases<G: Variant>: Send + Sync {
    fn game(&self) -> &G;

    fn all(&self) -> Range<usize>;

    fn load(&self, index: usize, position: &mut G::Position);

    fn last_move(&self, _index: usize) -> Option<Move> {
        None
    }

    /// How many cases have this one's position.
    fn copies(&self, _index: usize) -> usize {
        1
    }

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

/// The cases of a spot check.
pub struct Drawn<G: Variant> {
    game: G,
    /// Each position, with the move that led to it if a bot wants that.
    cases: Vec<(G::Position, Option<Move>)>,
}

impl<G: Variant> Drawn<G> {
    /// Draws up to `count` cases, the start among them.
    ///
    /// Heaps of every order of magnitude are as likely, and half the cases are won positions
    /// that were picked for having few winning moves. With last moves, a game that has no more
    /// than `count` positions gets a case for each.
    pub fn new(game: &G, count: usize, with_last_move: bool, seed: u64) -> Drawn<G> {
        let mut rng = Rng::new(seed);
        let mut cases = HashSet::from([(game.start(), None)]);
        let spaces =
            game.space().into_iter().filter(|space| with_last_move && space.count() <= count);
        for space in spaces {
            cases.extend((0..space.count()).map(|rank| {
                let mut position = game.start();
                space.load(rank, &mut position);
                let last_move = game.draw_last_move(&position, rng.next_u64());
                (position, last_move)
            }));
        }
        for attempt in 0..count.saturating_mul(20) {
            if cases.len() >= count {
                break;
            }
            let tries = if attempt % 2 == 0 { 1 } else { 4 };
            let hardest = draw_hardest(game, tries, &mut rng);
            cases.extend(hardest.map(|position| {
                let last_move =
                    game.draw_last_move(&position, rng.next_u64()).filter(|_| with_last_move);
                (position, last_move)
            }));
        }
        Drawn::of(game, cases)
    }

    pub fn of(game: &G, cases: impl IntoIterator<Item = (G::Position, Option<Move>)>) -> Drawn<G> {
        let mut cases = Vec::from_iter(cases);
        cases.sort_by_cached_key(|(position, last_move)| (Size::of(position), *last_move));
        cases.dedup();
        Drawn { game: game.clone(), cases }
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

impl<G: Variant> Cases<G> for Drawn<G> {
    fn game(&self) -> &G {
        &self.game
    }

    fn all(&self) -> Range<usize> {
        0..self.cases.len()
    }

    fn load(&self, index: usize, position: &mut G::Position) {
        position.clone_from(&self.cases[index].0);
    }

    fn last_move(&self, index: usize) -> Option<Move> {
        self.cases[index].1
    }

    fn copies(&self, index: usize) -> usize {
        let (before, rest) = self.cases.split_at(index);
        let own = &self.cases[index].0;
        let is_copy = |(position, _): &&(G::Position, _)| position == own;
        before.iter().rev().take_while(is_copy).count() + rest.iter().take_while(is_copy).count()
    }
}
