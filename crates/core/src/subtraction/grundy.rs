//! Grundy values, which solve a game in which the last stone wins.
//!
//! The value of a heap is the mex (smallest excluded number) of the values of the sizes that one
//! move can leave. The player to move loses when the values of the heaps XOR to 0.

use super::rule::TakeRule;
use crate::Takes;

pub(super) enum Grundy {
    /// The Grundy value of each heap size, from 0. No value exceeds the number of allowed takes.
    Table(Vec<u8>),
    /// Taking up to half has a closed form.
    Half,
}

impl Grundy {
    /// The values of the sizes up to `largest`.
    pub fn new(rule: &TakeRule, largest: u32) -> Grundy {
        rule.numbers().map_or(Grundy::Half, |takes| Grundy::Table(values(takes, largest)))
    }

    #[inline]
    pub fn of(&self, size: u32) -> u32 {
        match self {
            Grundy::Table(values) => values[size as usize].into(),
            // A heap of 2n + 1 has the value of a heap of n, down to a heap of 1.
            Grundy::Half => match size >> size.trailing_ones() {
                0 => size.min(1),
                2 => 0,
                even => even / 2,
            },
        }
    }

    #[inline]
    pub fn sum(&self, heaps: &[u32]) -> u32 {
        heaps.iter().fold(0, |sum, &held| sum ^ self.of(held))
    }

    /// The only take in `takes`, if any, that leaves a heap of `held` stones with the Grundy value
    /// `goal`.
    #[inline]
    pub fn take_to(&self, goal: u32, held: u32, takes: Takes) -> Option<u32> {
        let left = match (self, goal) {
            (Grundy::Table(_), _) => held - takes.min,
            (Grundy::Half, _) if held == 1 => 0,
            (Grundy::Half, _) => {
                let mut size = if goal < 2 { 2 - goal } else { 2 * goal };
                while size < held - takes.max {
                    size = 2 * size + 1;
                }
                size
            }
        };
        (left <= held - takes.min && self.of(left) == goal).then(|| held - left)
    }
}

/// The values of the sizes up to `largest`, for a set of takes in rising order.
pub(super) fn values(takes: &[u32], largest: u32) -> Vec<u8> {
    let mut values: Vec<u8> = Vec::with_capacity(largest as usize + 1);
    for size in 0..=largest {
        let smaller = takes.iter().map_while(|&take| size.checked_sub(take));
        let reached = smaller.fold(0_u128, |set, left| set | 1 << values[left as usize]);
        values.push(reached.trailing_ones() as u8);
    }
    values
}
