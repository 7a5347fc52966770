//! The moves that a player has at one position, and sets of them.

use ishitori_core::{Move, Position, Takes};

use crate::variants::Variant;

/// All that a description may look at in one position.
#[derive(Clone, Default)]
pub struct PositionMoves {
    pub heaps: Vec<u32>,
    /// The stones that the player to move holds, if the game counts them.
    pub holding: Option<u32>,
    /// The legal moves, in order of heap and take. No range is empty.
    pub legal: Vec<Takes>,
    /// The winning moves in the same order, once they have been loaded.
    pub winning: Vec<Move>,
}

impl PositionMoves {
    /// Loads all but the winning moves, which cost more and which few descriptions need.
    pub fn load<G: Variant>(&mut self, game: &G, position: &G::Position) {
        position.heaps().clone_into(&mut self.heaps);
        self.holding = position.holdings().map(|[mine, _]| mine);
        self.legal.clear();
        game.legal_ranges(position).for_each(|takes| {
            if takes.min <= takes.max {
                self.legal.push(takes);
            }
        });
    }

    pub fn load_winning<G: Variant>(&mut self, game: &G, position: &G::Position) {
        self.winning.clear();
        self.winning.extend(game.winning_moves(position));
    }

    pub fn held(&self, heap: u32) -> u32 {
        self.heaps[heap as usize]
    }

    pub fn stones(&self) -> u32 {
        self.heaps.iter().sum()
    }

    pub fn move_count(&self) -> u32 {
        self.legal.iter().map(|takes| takes.count()).sum()
    }
}

/// A set of moves. A heap may have a million, so they are held as evenly spaced runs.
#[derive(Default)]
pub struct MoveSet(Vec<Run>);

/// Every `step`th take of a range, starting with the smallest.
struct Run {
    takes: Takes,
    step: u32,
}

impl MoveSet {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds a range, which may be empty, and must share no move with the set.
    pub fn add(&mut self, takes: Takes) {
        self.add_spaced(takes, 1);
    }

    /// Adds the takes that are congruent to `remainder` modulo `modulus`.
    pub fn add_with_remainder(&mut self, takes: Takes, remainder: u32, modulus: u32) {
        let min = takes.min + (remainder % modulus + modulus - takes.min % modulus) % modulus;
        self.add_spaced(Takes { min, ..takes }, modulus);
    }

    fn add_spaced(&mut self, takes: Takes, step: u32) {
        if takes.min <= takes.max {
            self.0.push(Run { takes, step });
        }
    }

    /// Keeps only the first move, in order of heap and take.
    pub fn keep_first(&mut self) {
        let first =
            self.0.iter().map(|run| Move { heap: run.takes.heap, take: run.takes.min }).min();
        self.clear();
        first.into_iter().for_each(|mv| self.add(mv.into()));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|run| run.takes.count().div_ceil(run.step)).sum()
    }

    /// Whether the set contains all the moves of a range.
    pub fn includes(&self, wanted: Takes) -> bool {
        self.0.iter().any(|&Run { takes, step }| {
            let is_within =
                takes.heap == wanted.heap && takes.min <= wanted.min && wanted.max <= takes.max;
            let is_on_a_step =
                || wanted.min == wanted.max && (wanted.min - takes.min).is_multiple_of(step);
            is_within && (step == 1 || is_on_a_step())
        })
    }
}
