//! A figure for every position, with sums and minima over runs of takes.
//!
//! A heap of a million stones has a million moves, so adding them up one by one
//! would take quadratic time. Along each long heap a table therefore also keeps
//! *blocks*, as a Fenwick tree does: the block at index i covers the figures that
//! end there, as many as the lowest set bit of i + 1. Any run is then a few blocks.
//! A block that reaches across two lines of the table is nonsense, but lies in no run.

use ishitori_core::Space;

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

    /// Blocks and single figures that together cover the run.
    fn pieces(self) -> impl Iterator<Item = Piece> {
        let Run { mut top, stride, mut length } = self;
        let mut end = top / stride + 1;
        std::iter::from_fn(move || {
            if length == 0 {
                return None;
            }
            let block_length = 1 << end.trailing_zeros();
            let piece = Piece { slot: top, is_block: block_length <= length };
            let covered = if piece.is_block { block_length } else { 1 };
            top = top.wrapping_sub(covered * stride);
            end -= covered;
            length -= covered;
            Some(piece)
        })
    }
}

/// A part of a run: the block that ends at a slot, or only that slot's figure.
struct Piece {
    slot: usize,
    is_block: bool,
}

/// The blocks along one heap whose runs can be long.
struct LongHeap {
    stride: usize,
    blocks: Vec<f64>,
}

/// The smaller blocks which, with the slot's own figure, make up its block.
fn parts(slot: usize, stride: usize) -> impl Iterator<Item = usize> {
    (0..(slot / stride + 1).trailing_zeros()).map(move |bit| slot - (stride << bit))
}

/// A figure for each slot. A table either gathers, with `set` and `over`, or spreads, with `add`
/// and `settle`.
pub struct Table {
    fold: Fold,
    figures: Vec<f64>,
    long_heaps: Vec<LongHeap>,
}

impl Table {
    pub fn new<G: Variant>(game: &G, space: &dyn Space<G::Position>, fold: Fold) -> Table {
        let start = game.start();
        let long_ranges = game.legal_ranges(&start).filter(|takes| takes.count() as usize > SHORT);
        let long_heaps = long_ranges
            .map(|takes| LongHeap {
                stride: space.stride(takes.heap),
                blocks: vec![0.0; space.slots()],
            })
            .collect();
        Table { fold, figures: vec![0.0; space.slots()], long_heaps }
    }

    pub fn get(&self, slot: usize) -> f64 {
        self.figures[slot]
    }

    /// The positions that this one leads to must have been set.
    pub fn set(&mut self, slot: usize, figure: f64) {
        self.figures[slot] = figure;
        for LongHeap { stride, blocks } in &mut self.long_heaps {
            blocks[slot] =
                self.fold.over(parts(slot, *stride).map(|at| blocks[at]).chain([figure]));
        }
    }

    /// The sum or the minimum of a run.
    pub fn over(&self, run: Run) -> f64 {
        let Some(heap) = self.long_heap(run) else {
            return self.fold.over(run.slots().map(|slot| self.figures[slot]));
        };
        let figures = &self.figures;
        let blocks = &self.long_heaps[heap].blocks;
        self.fold.over(
            run.pieces().map(
                |Piece { slot, is_block }| if is_block { blocks[slot] } else { figures[slot] },
            ),
        )
    }

    /// Adds an amount to every slot of a run.
    pub fn add(&mut self, run: Run, amount: f64) {
        let Some(heap) = self.long_heap(run) else {
            return run.slots().for_each(|slot| self.figures[slot] += amount);
        };
        for Piece { slot, is_block } in run.pieces() {
            let cells =
                if is_block { &mut self.long_heaps[heap].blocks } else { &mut self.figures };
            cells[slot] += amount;
        }
    }

    /// All that was added to a slot. The positions that lead to it must be settled.
    pub fn settle(&mut self, slot: usize) -> f64 {
        for LongHeap { stride, blocks } in &mut self.long_heaps {
            let amount = blocks[slot];
            self.figures[slot] += amount;
            parts(slot, *stride).for_each(|part| blocks[part] += amount);
        }
        self.figures[slot]
    }

    fn long_heap(&self, run: Run) -> Option<usize> {
        self.long_heaps.iter().position(|heap| run.length > SHORT && heap.stride == run.stride)
    }
}
