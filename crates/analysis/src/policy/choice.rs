//! What a bot does at one position.

use ishitori_core::Takes;

use crate::asking::FaultKind;

/// A bot's answers at one position, weighted in whole numbers.
#[derive(Default)]
pub struct Choice {
    /// Legal moves, and the weight of each move in a range.
    pub ranges: Vec<(Takes, u32)>,
    /// The kind of its first fault, and the weight of all of them.
    pub fault: Option<(FaultKind, u32)>,
    pub total: u32,
}

impl Choice {
    pub fn play(&mut self, takes: Takes, weight: u32) {
        self.ranges.push((takes, weight));
        self.total += takes.count() * weight;
    }

    /// The weight of some moves, which are in the order of its own.
    pub fn weight_of(&self, moves: &[Takes]) -> u32 {
        let (mut weight, mut rest) = (0, moves);
        for &(own, each) in &self.ranges {
            let before = |takes: &Takes| (takes.heap, takes.max) < (own.heap, own.min);
            rest = &rest[rest.iter().take_while(|takes| before(takes)).count()..];
            let shared =
                rest.iter().take_while(|takes| takes.heap == own.heap && takes.min <= own.max);
            weight += each
                * shared
                    .map(|takes| takes.max.min(own.max) + 1 - takes.min.max(own.min))
                    .sum::<u32>();
        }
        weight
    }

    pub fn forfeit(&mut self, kind: FaultKind, weight: u32) {
        self.fault.get_or_insert((kind, 0)).1 += weight;
        self.total += weight;
    }
}
