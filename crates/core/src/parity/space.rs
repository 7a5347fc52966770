//! The parity game's positions.
//!
//! The opponent has made as many moves as the player to move, or one more, and
//! each took 1 to k stones. So play reaches a position exactly when
//! `mine ≤ k·theirs` and `theirs ≤ k·(mine + 1)`. Ranks run along *rows* of
//! equal stones left; slots run along *columns* of equal `mine`.

use std::ops::RangeInclusive;

use super::{Parity, ParityPosition};
use crate::game::Sealed;
use crate::{MAX_POSITIONS, Space, TooManyPositions};

/// What the player to move can hold once `taken` stones are gone.
pub(super) fn row(game: &Parity, taken: u32) -> RangeInclusive<u32> {
    let share = game.max_take + 1;
    taken / share..=taken - taken.div_ceil(share)
}

/// What the opponent can hold when the player to move holds `mine`. The range may be empty.
fn column(game: &Parity, mine: u32) -> RangeInclusive<u32> {
    let most = (mine + 1).saturating_mul(game.max_take);
    mine.div_ceil(game.max_take)..=most.min(game.stones - mine)
}

/// The prefix sums of the ranges' lengths, from 0 up to their total.
fn offsets(ranges: impl Iterator<Item = RangeInclusive<u32>>) -> Vec<u64> {
    let mut total = 0;
    let ends = ranges.map(|range| {
        total += u64::from((range.end() + 1).saturating_sub(*range.start()));
        total
    });
    [0].into_iter().chain(ends).collect()
}

pub(super) struct ParitySpace {
    game: Parity,
    /// The first rank with 1, 2, 3… stones left.
    rows: Vec<u64>,
    /// The first slot in which `mine` is 0, 1, 2….
    columns: Vec<u64>,
}

impl ParitySpace {
    pub(super) fn new(game: &Parity) -> Result<ParitySpace, TooManyPositions> {
        let rows = offsets((0..game.stones).rev().map(|taken| row(game, taken)));
        if rows[game.stones as usize] > MAX_POSITIONS as u64 {
            return Err(TooManyPositions);
        }
        let columns = offsets((0..=game.stones).map(|mine| column(game, mine)));
        Ok(ParitySpace { game: game.clone(), rows, columns })
    }
}

impl Sealed for ParitySpace {}

impl Space<ParityPosition> for ParitySpace {
    fn count(&self) -> usize {
        self.rows[self.rows.len() - 1] as usize
    }

    fn load(&self, rank: usize, position: &mut ParityPosition) {
        let left = self.rows.partition_point(|&first| first <= rank as u64);
        let taken = self.game.stones - left as u32;
        let mine = row(&self.game, taken).start() + (rank as u64 - self.rows[left - 1]) as u32;
        position.0 = [left as u32, mine, taken - mine];
    }

    fn finished(&self) -> Vec<ParityPosition> {
        let total = self.game.stones;
        row(&self.game, total).map(|mine| ParityPosition([0, mine, total - mine])).collect()
    }

    fn slots(&self) -> usize {
        self.columns[self.columns.len() - 1] as usize
    }

    fn slot(&self, position: &ParityPosition) -> Option<usize> {
        let (mine, theirs) = (position.mine(), position.theirs());
        let column = column(&self.game, mine);
        let first = self.columns[mine as usize] as usize;
        column.contains(&theirs).then(|| first + (column.end() - theirs) as usize)
    }

    fn stride(&self, _heap: u32) -> usize {
        1
    }
}
