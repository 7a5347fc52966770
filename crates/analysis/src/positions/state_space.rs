//! A game with all its positions, and passes over them.

use std::sync::OnceLock;

use anyhow::Result;
use ishitori_core::{Move, Space, Takes};

use super::side::{BySide, Side};
use super::table::{Fold, Run, Table};
use crate::progress::Progress;
use crate::variants::Variant;

/// Progress is reported after this many positions.
const POSITIONS_PER_REPORT: usize = 1 << 12;

pub struct StateSpace<G: Variant> {
    pub game: G,
    pub space: Box<dyn Space<G::Position>>,
    /// For each slot of an unfinished position, its rank. Made when it is first needed.
    ranks: OnceLock<Vec<u32>>,
}

impl<G: Variant> StateSpace<G> {
    pub fn new(game: &G) -> Result<StateSpace<G>> {
        Ok(StateSpace { game: game.clone(), space: game.space()?, ranks: OnceLock::new() })
    }

    /// The number of unfinished positions, which is also the progress that one pass makes.
    pub fn count(&self) -> u64 {
        self.space.count() as u64
    }

    pub fn slot(&self, position: &G::Position) -> usize {
        self.space.slot(position).expect("play reaches the position")
    }

    /// The rank of an unfinished position.
    pub(crate) fn rank(&self, position: &G::Position) -> usize {
        let ranks = self.ranks.get_or_init(|| {
            let mut ranks = vec![0; self.space.slots()];
            self.visit(0..self.space.count(), &Progress::hidden(), |rank, position| {
                ranks[self.slot(position)] = rank as u32;
            });
            ranks
        });
        ranks[self.slot(position)] as usize
    }

    /// The slots that some legal takes lead to. `spare` is overwritten.
    #[inline(always)]
    pub(crate) fn run(&self, position: &G::Position, takes: Takes, spare: &mut G::Position) -> Run {
        spare.clone_from(position);
        self.game.play_unchecked(spare, Move { heap: takes.heap, take: takes.min });
        let stride = self.space.stride(takes.heap);
        let length = takes.count() as usize;
        Run { top: self.slot(spare), stride, length }
    }

    /// Calls `visit` with each of some ranks and its position.
    pub(crate) fn visit(
        &self,
        ranks: impl Iterator<Item = usize>,
        progress: &Progress,
        mut visit: impl FnMut(usize, &G::Position),
    ) {
        let mut position = self.game.start();
        let mut unreported = 0;
        for rank in ranks {
            self.space.load(rank, &mut position);
            visit(rank, &position);
            unreported += 1;
            if unreported == POSITIONS_PER_REPORT {
                progress.advance(std::mem::take(&mut unreported) as u64);
            }
        }
        progress.advance(unreported as u64);
    }

    /// Fills a table for each side by backward induction, from the end of the game to its start.
    ///
    /// `at_end` gives the value of a finished position. `step` computes the value of any other
    /// position from the other side's table, which combines values as that side's entry in `folds`
    /// says.
    pub(crate) fn sweep(
        &self,
        folds: BySide<Fold>,
        progress: &Progress,
        at_end: impl Fn(Side, &G::Position) -> f64,
        mut step: impl FnMut(Side, usize, &G::Position, &Table) -> f64,
    ) -> BySide<Table> {
        let table = |fold| Table::new(&self.game, &*self.space, fold);
        let mut tables = BySide { bot: table(folds.bot), opponent: table(folds.opponent) };
        for position in self.space.finished() {
            for side in Side::BOTH {
                tables[side].set(self.slot(&position), at_end(side, &position));
            }
        }
        self.visit(0..self.space.count(), progress, |rank, position| {
            let slot = self.slot(position);
            for side in Side::BOTH {
                let figure = step(side, rank, position, &tables[side.other()]);
                tables[side].set(slot, figure);
            }
        });
        tables
    }
}
