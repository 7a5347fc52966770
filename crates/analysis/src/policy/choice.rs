//! What a bot does at one position.

use ishitori_core::Takes;

use crate::asking::FaultKind;

/// A bot's answers at one position, weighted in whole numbers.
#[derive(Default)]
pub struct Choice {
    /// The legal moves, in order of heap and take.
    pub ranges: Vec<WeightedTakes>,
    pub forfeits: Option<Forfeits>,
    /// The weight of all moves and forfeits together.
    pub total: u32,
}

/// A range of moves that are equally likely.
#[derive(Clone, Copy)]
pub struct WeightedTakes {
    pub takes: Takes,
    /// The weight of each move in the range.
    pub weight: u32,
}

/// The answers at one position that are no legal move.
#[derive(Clone, Copy)]
pub struct Forfeits {
    pub first_kind: FaultKind,
    /// The weight of all these answers together.
    pub weight: u32,
}

impl Choice {
    pub(super) fn clear(&mut self) {
        self.ranges.clear();
        self.forfeits = None;
        self.total = 0;
    }

    pub(super) fn play(&mut self, takes: Takes, weight: u32) {
        self.ranges.push(WeightedTakes { takes, weight });
        self.total += takes.count() * weight;
    }

    pub(super) fn forfeit(&mut self, kind: FaultKind, weight: u32) {
        self.forfeits.get_or_insert(Forfeits { first_kind: kind, weight: 0 }).weight += weight;
        self.total += weight;
    }

    #[inline]
    pub fn forfeit_weight(&self) -> u32 {
        self.forfeits.map_or(0, |forfeits| forfeits.weight)
    }

    /// The weight that the bot gives to `moves`, which must be in order of heap and take.
    pub fn weight_of(&self, moves: &[Takes]) -> u32 {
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
            sum += weight * shared_moves;
        }
        sum
    }

    /// The chance that the bot plays one of `moves`, which must be in order of heap and take.
    pub fn chance_of(&self, moves: &[Takes]) -> f64 {
        f64::from(self.weight_of(moves)) / f64::from(self.total)
    }
}
