//! Moves, and sets of them.

use crate::MAX_HEAPS;

/// Taking stones from a heap. Any value can be written down; only
/// [`Game::try_play`](crate::Game::try_play) tells whether it is legal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The heap, counted from 0. Always 0 in the parity game.
    pub heap: u32,
    /// How many stones to take.
    pub take: u32,
}

/// Every take from `min` to `max`, both included, from one heap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Takes {
    /// The heap, counted from 0.
    pub heap: u32,
    /// The smallest take.
    pub min: u32,
    /// The largest take.
    pub max: u32,
}

impl Takes {
    /// How many moves these are.
    #[inline]
    pub fn count(self) -> u32 {
        (self.max + 1).saturating_sub(self.min)
    }

    /// The moves, smallest take first.
    pub fn moves(self) -> impl Iterator<Item = Move> {
        let heap = self.heap;
        (self.min..=self.max).map(move |take| Move { heap, take })
    }
}

impl From<Move> for Takes {
    #[inline]
    fn from(Move { heap, take }: Move) -> Takes {
        Takes { heap, min: take, max: take }
    }
}

/// A set of moves, kept as up to [`MAX_HEAPS`] ranges of takes, so that a
/// million moves cost no more than one. It never allocates, and is meant to be
/// reused.
///
/// ```
/// # use ishitori_core::{Move, MoveSet, Takes};
/// let mut set = MoveSet::new();
/// set.push(Takes { heap: 0, min: 1, max: 1_000_000 });
/// set.push(Move { heap: 2, take: 5 });
/// assert_eq!(set.count(), 1_000_001);
/// assert_eq!(set.get(1_000_000), Some(Move { heap: 2, take: 5 }));
/// ```
#[derive(Clone, Debug)]
pub struct MoveSet {
    /// One spare entry lets an empty range be written and then not counted,
    /// which spares the processor a branch that it cannot predict.
    ranges: [Takes; MAX_HEAPS + 1],
    /// How many moves come before each range.
    before: [u32; MAX_HEAPS + 1],
    len: usize,
    count: u32,
}

impl MoveSet {
    /// An empty set.
    pub fn new() -> MoveSet {
        MoveSet {
            ranges: [Takes::default(); MAX_HEAPS + 1],
            before: [0; MAX_HEAPS + 1],
            len: 0,
            count: 0,
        }
    }

    /// Empties the set.
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
        self.count = 0;
    }

    /// Adds a move or a range that the set does not hold yet. An empty range
    /// adds nothing.
    ///
    /// # Panics
    /// If the set grows past [`MAX_HEAPS`] ranges.
    #[inline]
    pub fn push(&mut self, takes: impl Into<Takes>) {
        self.extend([takes.into()]);
    }

    /// The ranges, in the order in which they were added. None is empty.
    #[inline]
    pub fn ranges(&self) -> &[Takes] {
        &self.ranges[..self.len]
    }

    /// How many moves the set holds.
    #[inline]
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Every move, one by one.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.ranges().iter().flat_map(|takes| takes.moves())
    }

    /// The move at `index` in the order of [`moves`](Self::moves).
    #[inline]
    pub fn get(&self, index: u32) -> Option<Move> {
        if index >= self.count {
            return None;
        }
        let at = self.before[..self.len].partition_point(|&before| before <= index) - 1;
        let takes = self.ranges[at];
        Some(Move { heap: takes.heap, take: takes.min + index - self.before[at] })
    }
}

impl Default for MoveSet {
    fn default() -> MoveSet {
        MoveSet::new()
    }
}

impl Extend<Takes> for MoveSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Takes>>(&mut self, ranges: I) {
        let (mut len, mut count) = (self.len, self.count);
        for takes in ranges {
            self.ranges[len] = takes;
            self.before[len] = count;
            len += usize::from(takes.count() > 0);
            count += takes.count();
        }
        assert!(len <= MAX_HEAPS, "a move set holds at most {MAX_HEAPS} ranges");
        (self.len, self.count) = (len, count);
    }
}
