//! Solving a game in which the last stone loses, by a search of all its positions.

use super::rule::TakeRule;
use crate::{MAX_POSITIONS, Takes};

/// A range of takes up to this long is quicker to try one by one.
const SHORT: u32 = 16;

/// The lost positions. A position's index is a mixed-radix number whose digits are the heap sizes.
pub(super) struct Search {
    strides: Vec<usize>,
    is_lost: Vec<bool>,
    /// For each heap with long ranges of takes, a sorted list of the lost positions. Each item is
    /// (the position's index with that heap emptied, that heap's size).
    lost_along: Vec<Vec<(u32, u32)>>,
}

impl Search {
    /// Whether a game from this start has few enough positions.
    pub fn is_possible(start: &[u32]) -> bool {
        let count = start.iter().try_fold(1_usize, |all, &held| all.checked_mul(held as usize + 1));
        count.is_some_and(|count| count <= MAX_POSITIONS)
    }

    pub fn new(start: &[u32], rule: &TakeRule) -> Search {
        let mut strides = vec![0; start.len()];
        let mut count = 1;
        for (stride, &held) in strides.iter_mut().zip(start).rev() {
            *stride = count;
            count *= held as usize + 1;
        }
        // A position is lost unless a move leads to a lost one. No move may empty the table.
        let mut is_lost = vec![true; count];
        is_lost[0] = false;
        let mut lost_along = vec![Vec::new(); start.len()];
        let is_long = |held| rule.up_to(rule.limit(held)).any(|takes| takes.count() as u32 > SHORT);
        let long_heaps: Vec<bool> = start.iter().copied().map(is_long).collect();
        for index in 1..count {
            if !is_lost[index] {
                continue;
            }
            for (heap, (&stride, &largest)) in strides.iter().zip(start).enumerate() {
                let held = (index / stride % (largest as usize + 1)) as u32;
                for take in rule.leaving(held, largest - held).flatten() {
                    is_lost[index + take as usize * stride] = false;
                }
                if long_heaps[heap] {
                    lost_along[heap].push(((index - held as usize * stride) as u32, held));
                }
            }
        }
        lost_along.iter_mut().for_each(|lost| lost.sort_unstable());
        Search { strides, is_lost, lost_along }
    }

    #[inline]
    pub fn index(&self, heaps: &[u32]) -> usize {
        heaps.iter().zip(&self.strides).map(|(&held, stride)| held as usize * stride).sum()
    }

    #[inline]
    pub fn is_lost(&self, index: usize) -> bool {
        self.is_lost[index]
    }

    /// The take in `takes` that leads from the position at `index` to a lost position. There is at
    /// most one: if there were two, one lost position would be a single move from the other.
    #[inline]
    pub fn winning_take(&self, index: usize, held: u32, takes: Takes) -> Option<u32> {
        let stride = self.strides[takes.heap as usize];
        if takes.count() <= SHORT {
            return (takes.min..=takes.max)
                .find(|&take| self.is_lost[index - take as usize * stride]);
        }
        let emptied = (index - held as usize * stride) as u32;
        let lost = &self.lost_along[takes.heap as usize];
        let &first = lost.get(lost.partition_point(|&each| each < (emptied, held - takes.max)))?;
        (first <= (emptied, held - takes.min)).then(|| held - first.1)
    }
}
