//! What a bot does at one position.

use ishitori_core::{Move, Takes};

use crate::asking::FaultKind;

/// A bot's answers at one position, weighted in whole numbers.
#[derive(Default)]
pub struct Choice {
    /// The legal moves, in order of heap and take.
    pub ranges: Vec<WeightedTakes>,
    pub forfeits: Option<Forfeits>,
    /// The weight of all moves and forfeits together.
    pub total: u64,
}

/// A range of moves that are equally likely.
#[derive(Clone, Copy)]
pub struct WeightedTakes {
    pub takes: Takes,
    /// The weight of each move in the range.
    pub weight: u64,
}

/// The answers at one position that are not legal moves.
#[derive(Clone, Copy)]
pub struct Forfeits {
    pub first_kind: FaultKind,
    /// The weight of all these answers together.
    pub weight: u64,
}

impl Choice {
    pub(super) fn clear(&mut self) {
        self.ranges.clear();
        self.forfeits = None;
        self.total = 0;
    }

    pub(super) fn play(&mut self, takes: Takes, weight: u64) {
        self.ranges.push(WeightedTakes { takes, weight });
        self.total += u64::from(takes.count()) * weight;
    }

    pub(super) fn forfeit(&mut self, kind: FaultKind, weight: u64) {
        self.forfeits.get_or_insert(Forfeits { first_kind: kind, weight: 0 }).weight += weight;
        self.total += weight;
    }

    #[inline]
    pub fn forfeit_weight(&self) -> u64 {
        self.forfeits.map_or(0, |forfeits| forfeits.weight)
    }

    /// The move at an index below `total`, where each move has as many indices as its weight.
    /// `None` for the indices of forfeits.
    pub fn nth(&self, mut index: u64) -> Option<Move> {
        for &WeightedTakes { takes, weight } in &self.ranges {
            match index.checked_sub(u64::from(takes.count()) * weight) {
                Some(rest) => index = rest,
                None => {
                    return Some(Move {
                        heap: takes.heap,
                        take: takes.min + (index / weight) as u32,
                    });
                }
            }
        }
        None
    }

    /// False at a position that the bot was not asked about.
    pub fn is_known(&self) -> bool {
        !self.ranges.is_empty() || self.forfeits.is_some()
    }

    /// The weight that the bot gives to `moves`, which must be in order of heap and take.
    pub fn weight_of(&self, moves: &[Takes]) -> u64 {
        let mut sum = 0;
        let mut rest = moves;
        for &WeightedTakes { takes: own, weight } in &self.ranges {
            let is_before = |takes: &&Takes| (takes.heap, takes.max) < (own.heap, own.min);
            rest = &rest[rest.iter().take_while(is_before).count()..];
            let shared_moves: u32 = rest
                .iter()
                .take_while(|takes| takes.heap == own.heap && takes.min <= own.max)
                .map(|takes| takes.max.min(own.max) + 1 - takes.min.max(own.min))
                .sum();
            sum += weight * u64::from(shared_moves);
        }
        sum
    }

    /// The probability that the bot plays one of `moves`, which must be in order of heap and take.
    pub fn probability_of(&self, moves: &[Takes]) -> f64 {
        self.weight_of(moves) as f64 / self.total as f64
    }
}
