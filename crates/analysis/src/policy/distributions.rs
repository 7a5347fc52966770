//! The probabilities that a bot has stated for its moves.

use std::ops::Range;

use super::answer::Answer;

/// The sum of the weights at one position. At 2^52, weights keep the precision of an `f64`, and
/// JavaScript on a web page still reads them exactly.
const TOTAL_WEIGHT: f64 = (1_u64 << 52) as f64;

#[derive(Default)]
pub(super) struct Distributions {
    /// The answers with their weights. Those of one position are contiguous and sorted.
    weighted: Vec<(Answer, u64)>,
    /// By rank, the position's range in `weighted`. Empty where the bot gave a single answer.
    spans: Vec<Range<usize>>,
}

impl Distributions {
    /// The probabilities must be positive, and add up to about 1.
    pub fn insert(&mut self, rank: usize, mut answers: Vec<(Answer, f64)>) {
        answers.sort_by_key(|&(answer, _)| answer);
        let sum: f64 = answers.iter().map(|(_, probability)| probability).sum();
        let start = self.weighted.len();
        for same in answers.chunk_by(|a, b| a.0 == b.0) {
            let probability = same.iter().map(|(_, probability)| probability).sum::<f64>() / sum;
            self.weighted.push((same[0].0, ((probability * TOTAL_WEIGHT) as u64).max(1)));
        }
        if let [(_, only_weight)] = &mut self.weighted[start..] {
            *only_weight = 1;
        }
        self.spans.resize(self.spans.len().max(rank + 1), 0..0);
        self.spans[rank] = start..self.weighted.len();
    }

    pub fn at(&self, rank: usize) -> &[(Answer, u64)] {
        self.spans.get(rank).map_or(&[], |span| &self.weighted[span.clone()])
    }

    pub fn is_empty(&self) -> bool {
        self.weighted.is_empty()
    }
}
