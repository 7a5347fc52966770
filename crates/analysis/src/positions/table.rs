//! A figure for every position, with sums and minima over runs of takes.
//!
//! A heap of a million stones has a million moves, so adding them up one by one
//! would take quadratic time. Along each long heap a table therefore also keeps
//! *blocks*, as a Fenwick tree does: the block at index i covers the figures that
//! end there, as many as the lowest set bit of i + 1. Any run is then a few blocks.
//! A block that reaches across two lines of the table is nonsense, but lies in no run.

use ishitori_core::{Position, Space};

use crate::variants::Variant;

/// Runs up to this long are quicker one by one.
const SHORT: usize = if cfg!(test) { 3 } else { 128 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Min,
}

impl Fold {
    pub fn over(self, figures: impl Iterator<Item = f64>) -> f64 {
        match self {
            Fold::Sum => figures.fold(0.0, |sum, figure| sum + figure),
            Fold::Min => figures.fold(f64::INFINITY, |least, x| if x < least { x } else { least }),
        }
    }
}

/// Evenly spaced slots, from `top` downwards.
#[derive(Clone, Copy)]
pub struct Run {
    pub top: usize,
    pub stride: usize,
    pub length: usize,
}

impl Run {
    pub fn slots(self) -> impl Iterator<Item = usize> {
        (0..self.length).map(move |step| self.top - step * self.stride)
    }

    /// Slots that cover the run, each with whether its whole block does so.
    fn pieces(self) -> impl Iterator<Item = (usize, bool)> {
        let Run { mut top, stride, mut length } = self;
        let mut end = top / stride + 1;
        std::iter::from_fn(move || {
            (length > 0).then(|| {
                let block = 1 << end.trailing_zeros();
                let (piece, size) =
                    ((top, block <= length), if block <= length { block } else { 1 });
                (top, end, length) = (top.wrapping_sub(size * stride), end - size, length - size);
                piece
            })
        })
    }
}

/// The smaller blocks which, with the slot's own figure, make up its block.
fn parts(slot: usize, stride: usize) -> impl Iterator<Item = usize> {
    (0..(slot / stride + 1).trailing_zeros()).map(move |bit| slot - (stride << bit))
}

/// Use it either to gather, with `set` and `over`, or to spread, with `add` and `settle`.
pub struct Table {
    fold: Fold,
    figures: Vec<f64>,
    /// For each long heap, its stride and its blocks.
    blocks: Vec<(usize, Vec<f64>)>,
}

impl Table {
    pub fn new<G: Variant>(game: &G, space: &dyn Space<G::Position>, fold: Fold) -> Table {
        let start = game.start();
        let is_long = |held: u32| held.min(game.take_limit(&start)) as usize > SHORT;
        let long = (0..).zip(start.heaps()).filter(|(_, held)| is_long(**held));
        let blocks = long.map(|(heap, _)| (space.stride(heap), vec![0.0; space.slots()])).collect();
        Table { fold, figures: vec![0.0; space.slots()], blocks }
    }

    pub fn get(&self, slot: usize) -> f64 {
        self.figures[slot]
    }

    /// The positions that this one leads to must have been set.
    pub fn set(&mut self, slot: usize, figure: f64) {
        self.figures[slot] = figure;
        for (stride, blocks) in &mut self.blocks {
            blocks[slot] =
                self.fold.over(parts(slot, *stride).map(|at| blocks[at]).chain([figure]));
        }
    }

    /// The sum or the minimum of a run.
    pub fn over(&self, run: Run) -> f64 {
        let Some(heap) = self.long_heap(run) else {
            return self.fold.over(run.slots().map(|slot| self.figures[slot]));
        };
        let (figures, blocks) = (&self.figures, &self.blocks[heap].1);
        self.fold.over(run.pieces().map(|(at, whole)| if whole { blocks[at] } else { figures[at] }))
    }

    /// Adds an amount to every slot of a run.
    pub fn add(&mut self, run: Run, amount: f64) {
        let Some(heap) = self.long_heap(run) else {
            return run.slots().for_each(|slot| self.figures[slot] += amount);
        };
        for (slot, whole) in run.pieces() {
            let cells = if whole { &mut self.blocks[heap].1 } else { &mut self.figures };
            cells[slot] += amount;
        }
    }

    /// All that was added to a slot. The positions that lead to it must be settled.
    pub fn settle(&mut self, slot: usize) -> f64 {
        for (stride, blocks) in &mut self.blocks {
            let amount = blocks[slot];
            self.figures[slot] += amount;
            parts(slot, *stride).for_each(|part| blocks[part] += amount);
        }
        self.figures[slot]
    }

    fn long_heap(&self, run: Run) -> Option<usize> {
        self.blocks.iter().position(|(stride, _)| run.length > SHORT && *stride == run.stride)
    }
}
