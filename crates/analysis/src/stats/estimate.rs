//! Estimates that may come from sampling, and their confidence intervals.

use super::intervals::{Interval, Z, rate, wilson};
use serde::{Deserialize, Serialize};

/// A probability. Its interval is `None` if no sampling went into it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub interval: Option<Interval>,
}

impl Estimate {
    pub fn exact(value: f64) -> Estimate {
        Estimate { value, interval: None }
    }

    /// An estimate with the Wilson interval for `trials` independent trials. If `trials` is
    /// infinite, the estimate is exact.
    pub fn from_trials(value: f64, trials: f64) -> Estimate {
        let interval = trials.is_finite().then(|| wilson(value.clamp(0.0, 1.0) * trials, trials));
        Estimate { value, interval }
    }

    /// The interval, which is a single point for an exact estimate.
    pub fn range(self) -> Interval {
        self.interval.unwrap_or(Interval::point(self.value))
    }

    /// Applies a function that never decreases to the value and to both ends of the interval.
    pub fn map(self, change: impl Fn(f64) -> f64) -> Estimate {
        Estimate { value: change(self.value), interval: self.interval.map(|it| it.map(&change)) }
    }

    /// The weighted mean of (estimate, weight) pairs. `None` if there are none.
    pub fn weighted_mean(all: impl IntoIterator<Item = (Estimate, f64)>) -> Option<Estimate> {
        let all = Vec::from_iter(all);
        let total: f64 = all.iter().map(|(_, weight)| weight).sum();
        // Sum offsets from the first value, so that equal inputs give exactly that value.
        let mean = |of: fn(Estimate) -> f64| {
            let first = of(all.first()?.0);
            Some(
                first
                    + all
                        .iter()
                        .map(|&(it, weight)| (of(it) - first) * weight / total)
                        .sum::<f64>(),
            )
        };
        let interval =
            Interval { low: mean(|it| it.range().low)?, high: mean(|it| it.range().high)? };
        let is_sampled = all.iter().any(|(it, _)| it.interval.is_some());
        Some(Estimate { value: mean(|it| it.value)?, interval: is_sampled.then_some(interval) })
    }

    /// The mean of two estimates. Its interval is valid for any correlation between them.
    pub fn mean(self, other: Estimate) -> Estimate {
        let interval = self.interval.or(other.interval).map(|_| Interval {
            low: self.range().low.midpoint(other.range().low),
            high: self.range().high.midpoint(other.range().high),
        });
        Estimate { value: self.value.midpoint(other.value), interval }
    }
}

/// The mean of some probabilities, each either exact or a proportion in a random sample.
#[derive(Default)]
pub struct MeanOfShares {
    count: f64,
    sum: f64,
    sampled_count: f64,
    sampled_sum: f64,
    /// The sum of 1 / sample size, to which the variance of `sampled_sum` is proportional.
    variance_weight: f64,
}

impl MeanOfShares {
    #[inline]
    pub fn add(&mut self, share: f64, sample_size: Option<u16>) {
        self.count += 1.0;
        self.sum += share;
        if let Some(size) = sample_size {
            self.sampled_count += 1.0;
            self.sampled_sum += share;
            self.variance_weight += 1.0 / f64::from(size);
        }
    }

    pub fn count(&self) -> f64 {
        self.count
    }

    /// `None` if there are no shares.
    pub fn estimate(&self) -> Option<Estimate> {
        let value = rate(self.sum, self.count)?;
        let interval = rate(self.sampled_sum, self.sampled_count).map(|share| {
            let in_all = |end| (self.sum + (end - share) * self.sampled_count) / self.count;
            let trials = self.sampled_count.powi(2) / self.variance_weight;
            Estimate::from_trials(share, trials).range().map(|end| in_all(end).clamp(0.0, 1.0))
        });
        Some(Estimate { value, interval })
    }
}

/// Successes and trials, counted apart for each repetition of an experiment. The trials within one
/// repetition may depend on each other.
#[derive(Clone, Default)]
pub struct Repetitions(Vec<Count>);

#[derive(Clone, Copy, Default)]
pub struct Count {
    pub successes: u32,
    pub trials: u32,
}

impl Count {
    pub fn add(&mut self, is_success: bool) {
        self.successes += u32::from(is_success);
        self.trials += 1;
    }
}

impl Repetitions {
    pub fn push(&mut self, count: Count) {
        self.0.extend((count.trials > 0).then_some(count));
    }

    pub fn trials(&self) -> u32 {
        self.0.iter().map(|count| count.trials).sum()
    }

    /// The success rate, or `None` without any trial. Its Wilson interval is widened to cover the
    /// Student's t interval of the per-repetition rates.
    pub fn estimate(&self) -> Option<Estimate> {
        self.pooled().map(|pooled| self.widen(pooled))
    }

    /// Widens an estimate's interval to cover the variation between repetitions.
    pub fn widen(&self, estimate: Estimate) -> Estimate {
        let Interval { low, high } = estimate.range();
        let spread = Interval::around(estimate.value, self.radius());
        let interval =
            Interval { low: low.min(spread.low).max(0.0), high: high.max(spread.high).min(1.0) };
        Estimate { interval: Some(interval), ..estimate }
    }

    /// Whether the repetitions differ by far more than independent trials would.
    pub fn disagree(&self) -> bool {
        self.pooled()
            .map(Estimate::range)
            .is_some_and(|it| self.radius() > 2.0 * (it.high - it.low))
    }

    fn pooled(&self) -> Option<Estimate> {
        let successes: f64 = self.0.iter().map(|count| f64::from(count.successes)).sum();
        let trials = f64::from(self.trials());
        (trials > 0.0).then(|| Estimate::from_trials(successes / trials, trials))
    }

    /// Half the width of Student's interval for the mean of the repetitions' shares.
    fn radius(&self) -> f64 {
        if self.0.len() < 2 {
            return 0.0;
        }
        let count = self.0.len() as f64;
        let shares = self.0.iter().map(|it| f64::from(it.successes) / f64::from(it.trials));
        let mean = shares.clone().sum::<f64>() / count;
        let variance = shares.map(|share| (share - mean).powi(2)).sum::<f64>() / (count - 1.0);
        student_quantile(count - 1.0) * (variance / count).sqrt()
    }
}

/// The 97.5% quantile of Student's t distribution, by its Cornish–Fisher expansion.
pub(crate) fn student_quantile(degrees: f64) -> f64 {
    Z + (Z.powi(3) + Z) / (4.0 * degrees)
        + (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * degrees.powi(2))
        + (3.0 * Z.powi(7) + 19.0 * Z.powi(5) + 17.0 * Z.powi(3) - 15.0 * Z)
            / (384.0 * degrees.powi(3))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quantiles_are_as_tabulated() {
        for (degrees, tabulated) in [(3.0, 3.182), (7.0, 2.365), (15.0, 2.131)] {
            assert!((student_quantile(degrees) - tabulated).abs() < 0.025, "{degrees}");
        }
    }

    #[test]
    fn repetitions_that_disagree_widen_the_interval() {
        let estimate = |successes: [u32; 4]| {
            let counts = successes.map(|successes| Count { successes, trials: 100 });
            let repetitions = Repetitions(counts.into());
            (repetitions.estimate().unwrap().range(), repetitions.disagree())
        };
        assert_eq!(estimate([50; 4]), (wilson(200.0, 400.0), false));
        assert_eq!(estimate([0, 100, 0, 100]), (Interval { low: 0.0, high: 1.0 }, true));
    }
}
