//! 95% confidence intervals.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The range in which a true value probably lies. In JSON it is `[low, high]`.
///
/// In an `Interval<Option<f64>>`, an end that is `None` is open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interval<End = f64> {
    pub low: End,
    pub high: End,
}

impl<End: Copy> Interval<End> {
    /// The interval of a value that is certain.
    pub fn point(value: End) -> Interval<End> {
        Interval { low: value, high: value }
    }

    /// Applies a function to both ends.
    pub fn map<New>(self, change: impl Fn(End) -> New) -> Interval<New> {
        Interval { low: change(self.low), high: change(self.high) }
    }
}

impl Interval {
    pub fn around(centre: f64, radius: f64) -> Interval {
        Interval { low: centre - radius, high: centre + radius }
    }
}

impl<End: Serialize> Serialize for Interval<End> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [&self.low, &self.high].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Interval {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Interval, D::Error> {
        Deserialize::deserialize(deserializer).map(|[low, high]: [f64; 2]| Interval { low, high })
    }
}

/// The uncertainty of a win rate, of a difference between two rates, or of a sum of these.
#[derive(Clone, Copy, Default)]
pub struct Spread {
    pub variance: f64,
    /// An allowance for what the variance misses, such as the half game of a continuity correction.
    pub slack: f64,
}

impl Spread {
    /// The margin of error: `errors` standard errors, plus the slack.
    pub fn margin(self, errors: f64) -> f64 {
        errors * self.variance.sqrt() + self.slack
    }

    /// Adds the uncertainty of an independent quantity that is multiplied by `weight`.
    pub fn add(&mut self, other: Spread, weight: f64) {
        self.variance += weight * weight * other.variance;
        self.slack += weight * other.slack;
    }
}

/// `part / whole`, or `None` unless `whole` is positive.
pub fn rate(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

/// The half-width of a 95% confidence interval, in standard errors.
pub const Z: f64 = 1.959_963_984_540_054;

/// The standard normal CDF: the probability of a value below `z`.
fn below(z: f64) -> f64 {
    libm::erfc(-z / std::f64::consts::SQRT_2) / 2.0
}

/// The z-score that a standard normal value exceeds with probability `probability`.
pub fn one_sided(probability: f64) -> f64 {
    bisect(0.0, 10.0, |z| below(-z) > probability)
}

/// The critical value of Tukey's range test: with 95% probability, the best and the worst of `bots`
/// equally strong bots differ by at most this many standard errors of a difference.
pub fn tukey_critical_value(bots: usize) -> f64 {
    let bots = bots.max(2);
    // The integration's grid for the worst bot's z-score, with its density and CDF at each point.
    let grid = Vec::from_iter((-40..40).map(|step| {
        let z = f64::from(step) / 5.0;
        (z, (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt(), below(z))
    }));
    let within = |errors: f64| {
        let range = errors * std::f64::consts::SQRT_2;
        let worst_at = |&(z, density, cdf): &(f64, f64, f64)| {
            density * (below(z + range) - cdf).powi(bots as i32 - 1) / 5.0
        };
        bots as f64 * grid.iter().map(worst_at).sum::<f64>()
    };
    bisect(0.0, 10.0, |errors| within(errors) < 0.95)
}

/// Finds by bisection the point between `inside` and `outside` where `holds` becomes false.
pub fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..30 {
        let middle = (inside + outside) / 2.0;
        if holds(middle) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    outside
}

/// The Wilson score interval, which has a non-zero width even if all games were won or lost.
pub fn wilson(wins: f64, games: f64) -> Interval {
    let lower = |wins: f64| match wins {
        0.0 => 0.0,
        _ => {
            (wins + Z * Z / 2.0 - Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt())
                / (games + Z * Z)
        }
    };
    Interval { low: lower(wins), high: 1.0 - lower(games - wins) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_range_of_equals_is_as_tabulated() {
        for (bots, tabulated) in [(2, 2.772), (3, 3.314), (10, 4.474), (100, 6.085)] {
            assert!(
                (tukey_critical_value(bots) * std::f64::consts::SQRT_2 - tabulated).abs() < 1e-3
            );
        }
    }

    #[test]
    fn each_end_of_an_interval_lies_z_standard_errors_from_the_rate() {
        for (wins, games) in [(1.0, 2.0), (81.0, 263.0), (999.0, 1000.0), (0.0, 20.0), (20.0, 20.0)]
        {
            let Interval { low: lower, high: upper } = wilson(wins, games);
            assert!(lower < upper);
            for end in [lower, upper] {
                let error = (end * (1.0 - end) / games).sqrt();
                assert!(
                    ((wins / games - end).abs() - Z * error).abs() < 1e-12,
                    "{wins} of {games}"
                );
            }
        }
    }
}
