//! Who wins a position of a subtraction game, and by which takes.

use super::grundy::Grundy;
use super::rule::TakeRule;
use super::search::Search;
use crate::{LastStone, Takes};

pub(super) enum Solver {
    Grundy(Grundy),
    Search(Search),
}

impl Solver {
    pub fn new(start: &[u32], last_stone: LastStone, rule: &TakeRule) -> Solver {
        match last_stone {
            LastStone::Wins => {
                Solver::Grundy(Grundy::new(rule, start.iter().copied().max().unwrap_or(0)))
            }
            LastStone::Loses => Solver::Search(Search::new(start, rule)),
        }
    }

    pub fn grundy(&self) -> Option<&Grundy> {
        match self {
            Solver::Grundy(grundy) => Some(grundy),
            Solver::Search(_) => None,
        }
    }

    #[inline]
    pub fn is_lost(&self, heaps: &[u32]) -> bool {
        match self {
            Solver::Grundy(grundy) => grundy.sum(heaps) == 0,
            Solver::Search(search) => search.is_lost(search.index(heaps)),
        }
    }

    /// Returns a function that maps a legal range of takes at `heaps` to its winning take, if any.
    #[inline]
    pub fn winning_take(&self, heaps: &[u32]) -> impl Fn(Takes) -> Option<u32> + Clone {
        let sum_or_index = match self {
            Solver::Grundy(grundy) => grundy.sum(heaps) as usize,
            Solver::Search(search) => search.index(heaps),
        };
        move |takes| {
            let held = heaps[takes.heap as usize];
            match self {
                Solver::Grundy(grundy) => {
                    grundy.take_to(sum_or_index as u32 ^ grundy.of(held), held, takes)
                }
                Solver::Search(search) => search.winning_take(sum_or_index, held, takes),
            }
        }
    }
}
