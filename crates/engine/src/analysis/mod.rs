//! Answers that come from visiting every position once, in place of playing games.

mod cases;
mod chances;
mod class;
mod compare;
mod comparer;
mod comparison;
mod describe;
pub mod exact;
pub mod exploit;
mod findings;
mod flaws;
mod map;
mod plays_as;
mod policy;
mod recorded;
mod refutation;
mod sample;
mod search;
mod shrink;
mod solution;
mod table;

use anyhow::Result;
use cases::Cases;
pub use chances::BySeat;
pub use class::{CANNOT_START, ClassEntry, ClassStatus};
pub use compare::{CompareSettings, compare, compare_class};
pub use comparison::{Baseline, Comparison, FaultAt, Mistake, Summary};
pub use findings::Finding;
use ishitori_core::{Move, Space, Takes};
pub use map::{CellKind, MapCell, PositionMap};
pub use plays_as::PlaysAs;
pub use policy::{Method, Policy};
pub use refutation::{LineEnd, Refutation};
pub use sample::Sampling;
pub use solution::Solution;
use table::{Fold, Run, Table};

use crate::context::Progress;
use crate::variants::Variant;

/// Progress is reported after this many positions.
const STRETCH: usize = 1 << 12;

/// A game with all its positions.
pub struct StateSpace<G: Variant> {
    game: G,
    space: Box<dyn Space<G::Position>>,
}

/// Whose turn it is, in a table that is about one bot.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Bot,
    Opponent,
}

impl Side {
    const BOTH: [Side; 2] = [Side::Bot, Side::Opponent];

    fn other(self) -> Side {
        Side::BOTH[1 - self as usize]
    }
}

impl<G: Variant> StateSpace<G> {
    pub fn new(game: &G) -> Result<StateSpace<G>> {
        Ok(StateSpace { game: game.clone(), space: game.space()? })
    }

    /// The unfinished positions, which is also the progress that one pass makes.
    pub fn count(&self) -> u64 {
        self.space.count() as u64
    }

    fn slot(&self, position: &G::Position) -> usize {
        self.space.slot(position).expect("play reaches the position")
    }

    /// The slots that some legal takes lead to. `spare` is overwritten.
    fn run(&self, position: &G::Position, takes: Takes, spare: &mut G::Position) -> Run {
        spare.clone_from(position);
        self.game.play_unchecked(spare, Move { heap: takes.heap, take: takes.min });
        let (stride, length) = (self.space.stride(takes.heap), takes.count() as usize);
        Run { top: self.slot(spare), stride, length }
    }

    /// Calls `visit` with each of some ranks and its position.
    fn visit(
        &self,
        ranks: impl Iterator<Item = usize>,
        progress: &Progress,
        mut visit: impl FnMut(usize, &G::Position),
    ) {
        let (mut position, mut unreported) = (self.game.start(), 0);
        for rank in ranks {
            self.space.load(rank, &mut position);
            visit(rank, &position);
            unreported += 1;
            if unreported == STRETCH {
                progress.advance(std::mem::take(&mut unreported) as u64);
            }
        }
        progress.advance(unreported as u64);
    }

    /// Fills a table for each side, from the end of the game back to its start.
    ///
    /// `at_end` gives the figure of a finished position; `step` that of any other,
    /// from the other side's table, which combines figures by that side's `folds`.
    fn sweep(
        &self,
        folds: [Fold; 2],
        progress: &Progress,
        at_end: impl Fn(Side, &G::Position) -> f64,
        mut step: impl FnMut(Side, usize, &G::Position, &Table) -> f64,
    ) -> [Table; 2] {
        let mut tables = folds.map(|fold| Table::new(&self.game, &*self.space, fold));
        for position in self.space.finished() {
            for side in Side::BOTH {
                tables[side as usize].set(self.slot(&position), at_end(side, &position));
            }
        }
        self.visit(0..self.space.count(), progress, |rank, position| {
            let slot = self.slot(position);
            for side in Side::BOTH {
                let figure = step(side, rank, position, &tables[side.other() as usize]);
                tables[side as usize].set(slot, figure);
            }
        });
        tables
    }
}

#[cfg(test)]
mod tests;
