//! A test between two bots that may be read after every pair of games.

use libm::lgamma;
use serde::Serialize;

use super::intervals::{bisect, rate};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    A,
    B,
    Even,
    Undecided,
}

/// Pairs of games from one opening, by who won both.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Pairs {
    pub a: u64,
    pub b: u64,
    pub split: u64,
}

impl Pairs {
    pub fn count(self) -> u64 {
        self.a + self.b + self.split
    }

    /// A's.
    pub fn win_rate(self) -> Option<f64> {
        rate((2 * self.a + self.split) as f64, (2 * self.count()) as f64)
    }

    /// The logarithm of the evidence against equal strength: 2^n · a! · b! / (n + 1)!.
    fn evidence(self) -> f64 {
        let (a, b) = (self.a as f64, self.b as f64);
        (a + b) * std::f64::consts::LN_2 + lgamma(a + 1.0) + lgamma(b + 1.0) - lgamma(a + b + 2.0)
    }

    /// Likewise against one win rate: the likelihood under Jeffreys' prior, over the highest
    /// that the rate allows.
    fn evidence_against(self, rate: f64) -> f64 {
        let (a, b, split, all) =
            (self.a as f64, self.b as f64, self.split as f64, self.count() as f64);
        let mixed =
            [a, b, split].iter().map(|count| lgamma(count + 0.5) - lgamma(0.5)).sum::<f64>()
                + lgamma(1.5)
                - lgamma(all + 1.5);
        let (lead, ahead, behind) =
            if rate < 0.5 { (1.0 - 2.0 * rate, b, a) } else { (2.0 * rate - 1.0, a, b) };
        // The likeliest chance of a pair for the weaker bot is the root of a quadratic.
        let slope = (a + b) * (1.0 - lead) - 2.0 * lead * (behind + split);
        let weaker = (slope + (slope * slope + 8.0 * all * behind * lead * (1.0 - lead)).sqrt())
            / (4.0 * all);
        let parts = [(ahead, weaker + lead), (behind, weaker), (split, 1.0 - 2.0 * weaker - lead)];
        mixed
            - parts
                .iter()
                .filter(|(count, _)| *count > 0.0)
                .map(|(count, chance)| count * chance.max(0.0).ln())
                .sum::<f64>()
    }
}

#[derive(Clone, Copy)]
pub struct SequentialTest {
    pub confidence: f64,
    /// How near to a half a win rate must lie to be even.
    pub margin: f64,
}

impl SequentialTest {
    fn shows_a_gap(self, pairs: Pairs) -> bool {
        pairs.evidence() >= -(1.0 - self.confidence).ln() - 1e-12
    }

    /// Half of the risk goes here. The other half is that of a verdict for the weaker bot.
    fn rules_out(self, pairs: Pairs, rate: f64) -> bool {
        pairs.evidence_against(rate) >= -((1.0 - self.confidence) / 2.0).ln()
    }

    pub fn verdict(self, pairs: Pairs) -> Verdict {
        let is_near = pairs.win_rate().is_some_and(|rate| (rate - 0.5).abs() < self.margin);
        if self.shows_a_gap(pairs) {
            if pairs.a > pairs.b { Verdict::A } else { Verdict::B }
        } else if is_near
            && [0.5 - self.margin, 0.5 + self.margin]
                .iter()
                .all(|&rate| self.rules_out(pairs, rate))
        {
            Verdict::Even
        } else {
            Verdict::Undecided
        }
    }

    /// Holds A's true win rate with the test's confidence, whenever it is read.
    pub fn interval(self, pairs: Pairs) -> [f64; 2] {
        let Some(rate) = pairs.win_rate() else { return [0.0, 1.0] };
        let [low, high] =
            [0.0, 1.0].map(|end| bisect(rate, end, |rate| !self.rules_out(pairs, rate)));
        match self.verdict(pairs) {
            Verdict::A => [low.max(0.5), high],
            Verdict::B => [low, high.min(0.5)],
            _ => [low.min(0.5), high.max(0.5)],
        }
    }
}

#[cfg(test)]
mod tests {
    use ishitori_bot::Rng;

    use super::*;

    #[test]
    fn the_evidence_is_as_published() {
        for (a, b, expected) in [(7, 0, 16.0), (8, 0, 28.44), (70, 30, 427.31)] {
            assert!((Pairs { a, b, split: 9 }.evidence().exp() - expected).abs() < 0.005);
        }
    }

    #[test]
    fn the_interval_holds_the_true_rate_whenever_the_test_stops() {
        let (test, mut rng) = (SequentialTest { confidence: 0.95, margin: 0.05 }, Rng::new(357));
        // In percent: the pairs that A wins, and those that B wins.
        for (a, b) in [(25, 25), (2, 2), (6, 1), (20, 30), (90, 0)] {
            let truth = 0.5 + (f64::from(a) - f64::from(b)) / 200.0;
            let misses = (0..200).filter(|_| {
                let mut pairs = Pairs::default();
                while test.verdict(pairs) == Verdict::Undecided {
                    match rng.below(100) {
                        draw if draw < a => pairs.a += 1,
                        draw if draw < a + b => pairs.b += 1,
                        _ => pairs.split += 1,
                    }
                }
                let [low, high] = test.interval(pairs);
                !(low < truth && truth < high)
            });
            assert!(misses.count() <= 12, "{a} to {b}");
        }
    }
}
