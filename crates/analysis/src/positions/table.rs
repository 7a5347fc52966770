//! A value for every position, with fast sums and minima over ranges of takes.
//!
//! A heap of a million stones has a million moves, so adding them up one by one would take
//! quadratic time. Along each long heap a table therefore also keeps *blocks*, as a Fenwick tree
//! does: the block at index i covers the last n values up to i, where n is the lowest set bit
//! of i + 1. Any run is then a few blocks. A block that spans two lines of the table is
//! meaningless, but no run contains such a block.

use ishitori_core::Space;

use crate::variants::Variant;

/// Runs up to this length are faster to process slot by slot than through blocks.
const SHORT: usize = if cfg!(test) { 3 } else { 128 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Min,
}

impl Fold {
    pub fn over(self, figures: impl Iterator<Item = f64>) -> f64 {
        let start = if self == Fold::Sum { 0.0 } else { f64::INFINITY };
        figures.fold(start, |result, figure| self.combine(result, figure))
    }

    #[inline]
    fn combine(self, a: f64, b: f64) -> f64 {
        match self {
            Fold::Sum => a + b,
            Fold::Min if b < a => b,
            Fold::Min => a,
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

    /// Blocks and single values that together cover the run.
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

/// A part of a run: the block that ends at a slot, or only that slot's value.
struct Piece {
    slot: usize,
    is_block: bool,
}

/// The blocks along one heap whose runs can be long.
struct LongHeap {
    stride: usize,
    blocks: Vec<f64>,
}

/// The smaller blocks which, with the slot's own value, make up its block.
fn parts(slot: usize, stride: usize) -> impl Iterator<Item = usize> {
    (0..(slot / stride + 1).trailing_zeros()).map(move |bit| slot - (stride << bit))
}

/// A value for each slot. A table supports either range queries, with `set` and `over`, or range
/// updates, with `add` and `settle`.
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

    /// Sets a slot's value. All positions that the slot's position leads to must be set already.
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
            return self.over_slots(run);
        };
        let figures = &self.figures;
        let blocks = &self.long_heaps[heap].blocks;
        self.fold.over(
            run.pieces().map(
                |Piece { slot, is_block }| if is_block { blocks[slot] } else { figures[slot] },
            ),
        )
    }

    /// Keeps several partial results, so that each step need not wait for the one before it.
    fn over_slots(&self, run: Run) -> f64 {
        const LANES: usize = 8;
        let value = |step: usize| self.figures[run.top - step * run.stride];
        let in_lanes = run.length - run.length % LANES;
        let rest = self.fold.over((in_lanes..run.length).map(value));
        if in_lanes == 0 {
            return rest;
        }
        let mut lanes: [f64; LANES] = std::array::from_fn(value);
        for start in (LANES..in_lanes).step_by(LANES) {
            for (step, lane) in (start..).zip(&mut lanes) {
                *lane = self.fold.combine(*lane, value(step));
            }
        }
        lanes.into_iter().fold(rest, |result, lane| self.fold.combine(result, lane))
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

    /// Returns the total added to a slot. All positions that lead to it must be settled already.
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
