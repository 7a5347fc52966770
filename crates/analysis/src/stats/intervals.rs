//! Intervals at 95%.

use serde::{Serialize, Serializer};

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

/// The share of a whole, unless the whole is nothing.
pub fn rate(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

/// How many standard errors an interval at 95% reaches to either side.
pub const Z: f64 = 1.959_963_984_540_054;

/// The chance that a standard normal value lies below `z`.
fn below(z: f64) -> f64 {
    libm::erfc(-z / std::f64::consts::SQRT_2) / 2.0
}

/// How many standard errors a normal value exceeds with the given chance.
pub fn one_sided(chance: f64) -> f64 {
    bisect(0.0, 10.0, |z| below(-z) > chance)
}

/// How many standard errors of a difference may lie between the best and the worst of some
/// equals, in 95 tournaments of 100. This is Tukey's range.
pub fn range_of_equals(bots: usize) -> f64 {
    let within = |errors: f64| {
        let range = errors * std::f64::consts::SQRT_2;
        let worst_at = |z: f64| {
            (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt()
                * (below(z + range) - below(z)).powi(bots.max(2) as i32 - 1)
        };
        bots.max(2) as f64
            * (-40..40).map(|step| worst_at(f64::from(step) / 5.0) / 5.0).sum::<f64>()
    };
    bisect(0.0, 10.0, |errors| within(errors) < 0.95)
}

/// The point between `inside` and `outside` up to which something holds.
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

/// Wilson's interval, which keeps a width after a clean sweep.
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
            assert!((range_of_equals(bots) * std::f64::consts::SQRT_2 - tabulated).abs() < 1e-3);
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
