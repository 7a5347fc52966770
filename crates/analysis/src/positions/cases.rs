//! The positions that a bot is examined at: all that play reaches, or some that were drawn.

use std::collections::HashSet;
use std::ops::Range;

use ishitori_bot::Rng;
use ishitori_core::{Move, Position, Value};

use super::state_space::StateSpace;
use crate::variants::Variant;

/// They are numbered, the smallest positions first.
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

pub struct Drawn<G: Variant> {
    pub game: G,
    /// Each position, with the move that led to it if a bot wants that.
    pub cases: Vec<(G::Position, Option<Move>)>,
}

/// Orders positions from the smallest.
pub fn size(position: &impl Position) -> (u32, Vec<u32>) {
    (position.heaps().iter().sum(), position.numbers().to_vec())
}

impl<G: Variant> Drawn<G> {
    /// The start and up to `count` positions in all. Every order of size is as likely, and
    /// half are won positions that were picked for having few winning moves. With last moves, a
    /// game of no more positions has every one.
    pub fn new(game: &G, count: usize, with_last_move: bool, seed: u64) -> Drawn<G> {
        let largest = game.start().heaps().iter().copied().max().unwrap_or(1);
        let (mut rng, mut cases) = (Rng::new(seed), HashSet::from([(game.start(), None)]));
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
            let most = 2 << rng.below(largest.ilog2() + 1);
            let draws = (0..1 + attempt % 2 * 3)
                .map(|_| game.draw_small(most, &mut rng))
                .filter(|at| !game.is_over(at));
            let hardest = draws
                .min_by_key(|at| (game.value(at) == Value::Loss, game.winning_moves(at).count()));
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
        cases.sort_by_cached_key(|(position, last_move)| (size(position), *last_move));
        cases.dedup();
        Drawn { game: game.clone(), cases }
    }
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
        let ((before, rest), own) = (self.cases.split_at(index), &self.cases[index].0);
        let is_copy = |(position, _): &&(G::Position, _)| position == own;
        before.iter().rev().take_while(is_copy).count() + rest.iter().take_while(is_copy).count()
    }
}
