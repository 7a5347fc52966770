//! A sequential test between two bots, which stays valid when checked after every pair of games.

use libm::lgamma;
use serde::Serialize;

use super::intervals::{Interval, bisect, rate};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    A,
    B,
    Even,
    Undecided,
}

/// Counts of game pairs that share an opening: A won both, B won both, or each won one.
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

    /// The share of the games that A won.
    pub fn win_rate(self) -> Option<f64> {
        rate((2 * self.a + self.split) as f64, (2 * self.count()) as f64)
    }

    /// The log Bayes factor against equal strength: ln(2^n · a! · b! / (n + 1)!), with n = a + b.
    fn evidence(self) -> f64 {
        let a = self.a as f64;
        let b = self.b as f64;
        (a + b) * std::f64::consts::LN_2 + lgamma(a + 1.0) + lgamma(b + 1.0) - lgamma(a + b + 2.0)
    }

    /// The log likelihood ratio against the hypothesis that A's win rate is `rate`.
    fn evidence_against(self, rate: f64) -> f64 {
        self.log_likelihood_under_prior() - self.highest_log_likelihood_at(rate)
    }

    /// The log likelihood of these pairs, averaged over Jeffreys' prior.
    fn log_likelihood_under_prior(self) -> f64 {
        let term = |count: u64| lgamma(count as f64 + 0.5) - lgamma(0.5);
        term(self.a) + term(self.b) + term(self.split) + lgamma(1.5)
            - lgamma(self.count() as f64 + 1.5)
    }

    /// The highest log likelihood that these pairs can have if A's win rate is `rate`.
    fn highest_log_likelihood_at(self, rate: f64) -> f64 {
        let lead = (2.0 * rate - 1.0).abs();
        let ahead = if rate < 0.5 { self.b } else { self.a } as f64;
        let behind = if rate < 0.5 { self.a } else { self.b } as f64;
        let split = self.split as f64;
        let all = self.count() as f64;
        // The maximum-likelihood probability that the weaker bot wins a pair solves a quadratic.
        let slope = (ahead + behind) * (1.0 - lead) - 2.0 * lead * (behind + split);
        let weaker = (slope + (slope * slope + 8.0 * all * behind * lead * (1.0 - lead)).sqrt())
            / (4.0 * all);
        let term = |count: f64, probability: f64| {
            if count > 0.0 { count * probability.max(0.0).ln() } else { 0.0 }
        };
        term(ahead, weaker + lead) + term(behind, weaker) + term(split, 1.0 - 2.0 * weaker - lead)
    }
}

#[derive(Clone, Copy)]
pub struct SequentialTest {
    pub confidence: f64,
    /// The bots count as even if the win rate is within this distance of 0.5.
    pub margin: f64,
}

impl SequentialTest {
    fn shows_a_gap(self, pairs: Pairs) -> bool {
        pairs.evidence() >= -(1.0 - self.confidence).ln() - 1e-12
    }

    /// Whether the pairs reject a win rate. This uses half of the test's error probability; the
    /// other half covers a verdict for the weaker bot.
    fn rules_out(self, pairs: Pairs, rate: f64) -> bool {
        pairs.evidence_against(rate) >= -((1.0 - self.confidence) / 2.0).ln()
    }

    /// The test for a second series of games, after `pairs` showed no difference. It carries over
    /// their evidence, so both series together stay within this test's error probability.
    pub fn continued_after(self, pairs: Pairs) -> SequentialTest {
        let risk = (1.0 - self.confidence) * pairs.evidence().exp().min(1.0);
        SequentialTest { confidence: 1.0 - risk, ..self }
    }

    pub fn verdict(self, pairs: Pairs) -> Verdict {
        if self.shows_a_gap(pairs) {
            if pairs.a > pairs.b { Verdict::A } else { Verdict::B }
        } else if self.shows_evenness(pairs) {
            Verdict::Even
        } else {
            Verdict::Undecided
        }
    }

    fn shows_evenness(self, pairs: Pairs) -> bool {
        pairs.win_rate().is_some_and(|rate| (rate - 0.5).abs() < self.margin)
            && self.rules_out(pairs, 0.5 - self.margin)
            && self.rules_out(pairs, 0.5 + self.margin)
    }

    /// An anytime-valid confidence interval for A's win rate, at the test's confidence level.
    pub fn interval(self, pairs: Pairs) -> Interval {
        let Some(rate) = pairs.win_rate() else { return Interval { low: 0.0, high: 1.0 } };
        let is_possible = |rate| !self.rules_out(pairs, rate);
        let low = bisect(rate, 0.0, is_possible);
        let high = bisect(rate, 1.0, is_possible);
        match self.verdict(pairs) {
            Verdict::A => Interval { low: low.max(0.5), high },
            Verdict::B => Interval { low, high: high.min(0.5) },
            _ => Interval { low: low.min(0.5), high: high.max(0.5) },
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
        let test = SequentialTest { confidence: 0.95, margin: 0.05 };
        let mut rng = Rng::new(357);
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
                let Interval { low, high } = test.interval(pairs);
                !(low < truth && truth < high)
            });
            assert!(misses.count() <= 12, "{a} to {b}");
        }
    }
}
