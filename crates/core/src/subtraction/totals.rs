//! The totals that a sequence of moves can take from one heap.
//!
//! Without a take of 1, some heap sizes are unreachable: with takes of 2 or 3, no heap ever has one
//! stone less than at the start.

use super::rule::TakeRule;

pub(super) struct Totals {
    /// In rising order, from 0.
    all: Vec<u32>,
    /// `counts[n]` is the number of totals that are at most `n`.
    counts: Vec<u32>,
}

impl Totals {
    /// The totals up to `largest`.
    pub fn new(rule: &TakeRule, largest: u32) -> Totals {
        let mut totals = Totals { all: vec![0], counts: vec![1] };
        let takes = rule.numbers().unwrap_or(&[1]);
        for number in 1..=largest {
            let mut before = takes.iter().map_while(|&take| number.checked_sub(take));
            if before.any(|total| totals.index_of(total).is_some()) {
                totals.all.push(number);
            }
            totals.counts.push(totals.all.len() as u32);
        }
        totals
    }

    /// The totals that are at most `most`, in rising order.
    #[inline]
    pub fn up_to(&self, most: u32) -> &[u32] {
        &self.all[..self.counts[most as usize] as usize]
    }

    /// The index of `number` among the totals, or `None` if it is not a total.
    #[inline]
    pub fn index_of(&self, number: u32) -> Option<usize> {
        let index = self.counts[number as usize] as usize - 1;
        (self.all[index] == number).then_some(index)
    }
}
