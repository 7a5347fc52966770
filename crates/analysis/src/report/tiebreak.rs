//! The tie-break that orders bots by time per move, where the times clearly differ.

use super::tally::Clock;
use crate::sorting::Sort;
use crate::stats::tukey_critical_value;

/// Caches and machine load make two processes of the same bot differ by less than this factor.
const CLEAR_FACTOR: f64 = 1.5;

/// For each clock, how many others are in a faster group. Each group runs from the fastest
/// remaining clock to the last clock that is not clearly slower.
pub fn places(clocks: &[Clock]) -> Vec<usize> {
    let mut places = vec![0; clocks.len()];
    let Some(times) = clocks.iter().map(|clock| clock.per_move()).collect::<Option<Vec<f64>>>()
    else {
        return places;
    };
    let errors = tukey_critical_value(clocks.len());
    let variance = |at: usize| clocks[at].squares / (clocks[at].moves as f64).powi(2);
    let mut order = Vec::from_iter(0..clocks.len());
    order.order_by(|&a, &b| times[a].total_cmp(&times[b]));
    let mut ahead = 0;
    while let Some(&fastest) = order.get(ahead) {
        let is_level = |&other: &usize| {
            let noise = (variance(other) + CLEAR_FACTOR.powi(2) * variance(fastest)).sqrt();
            times[other] - CLEAR_FACTOR * times[fastest] <= errors * noise
        };
        let end = 1 + order.iter().rposition(is_level).unwrap_or(ahead);
        order[ahead..end].iter().for_each(|&at| places[at] = ahead);
        ahead = end;
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A thousand measurements of ten moves each, and one pause.
    fn clock(seconds_per_move: f64, pause: f64) -> Clock {
        let mut clock = Clock::new(0, pause);
        (0..1000).for_each(|_| clock.add(Clock::new(10, 10.0 * seconds_per_move)));
        clock
    }

    #[test]
    fn only_a_clear_difference_orders_bots() {
        let clocks = [5e-6, 1e-6, 1.4e-6, 5e-5, 5.5e-6].map(|time| clock(time, 0.0));
        assert_eq!(places(&clocks), [2, 0, 0, 4, 2]);
    }

    #[test]
    fn one_long_pause_decides_nothing() {
        assert_eq!(places(&[clock(1e-6, 0.5), clock(1e-6, 0.0)]), [0, 0]);
    }

    #[test]
    fn bots_without_a_time_stay_level() {
        assert_eq!(places(&[clock(1.0, 0.0), Clock::default(), clock(1e-6, 0.0)]), [0, 0, 0]);
    }
}
