//! Elo ratings that stay finite, and say when they are only a bound.
//!
//! A Bradley–Terry fit is finite only within a *cluster*: bots of which each has beaten
//! each, directly or through others. Between clusters every meeting was a sweep, and there
//! the loser is given half a win. The largest cluster of a group sets the scale, with a mean
//! of 0. The ratings outside it are bounds, from a second fit in which the loser of a sweep
//! has as many wins as bad luck could have hidden.

use petgraph::unionfind::UnionFind;
use serde::Serialize;

use super::clusters::{Clusters, HALF_A_WIN};
use super::fit::Fit;
pub use super::fit::Meeting;
use super::intervals::Z;

/// Elo points for one unit of log odds.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;

pub struct Rating {
    pub elo: f64,
    /// The standard error. A bound has none.
    pub error: Option<f64>,
    pub bound: Option<Bound>,
    /// To the best of its group.
    pub gap: f64,
    pub gap_interval: [Option<f64>; 2],
    /// Counted from 1.
    pub group: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Bound {
    /// The rating is at least this.
    Lower,
    Upper,
    /// Sweeps leave it open on both sides.
    Loose,
}

impl Bound {
    pub fn sign(self) -> &'static str {
        match self {
            Bound::Lower => "≥",
            Bound::Upper => "≤",
            Bound::Loose => "≈",
        }
    }
}

/// A rating for each bot that has played. Results that are not `played` hold no luck.
pub fn ratings_of(bots: usize, mut meetings: Vec<Meeting>, played: bool) -> Vec<Option<Rating>> {
    meetings.retain(|meeting| meeting.wins[0] + meeting.wins[1] > 0.0);
    let mut connected = UnionFind::<usize>::new(bots);
    for meeting in &meetings {
        connected.union(meeting.bots[0], meeting.bots[1]);
    }
    let labels = connected.into_labeling();
    let (mut ratings, mut group) = (Vec::from_iter((0..bots).map(|_| None)), 0);
    for first in 0..bots {
        let members: Vec<usize> = (0..bots).filter(|&bot| labels[bot] == labels[first]).collect();
        if members[0] == first && members.len() > 1 {
            group += 1;
            let within = meetings.iter().filter_map(|meeting| {
                let [a, b] = meeting.bots.map(|bot| members.binary_search(&bot).ok());
                Some(Meeting { bots: [a?, b?], ..*meeting })
            });
            for (&bot, rating) in
                members.iter().zip(rate_group(members.len(), within.collect(), group, played))
            {
                ratings[bot] = Some(rating);
            }
        }
    }
    ratings
}

fn rate_group(bots: usize, mut meetings: Vec<Meeting>, group: usize, played: bool) -> Vec<Rating> {
    let clusters = Clusters::new(bots, &meetings);
    let is_sweep = |meeting: &Meeting| !clusters.are_together(meeting.bots);
    let cautious = (played && meetings.iter().any(is_sweep)).then(|| {
        let adjusted =
            |meeting: &Meeting| if is_sweep(meeting) { with_bad_luck(*meeting) } else { *meeting };
        Fit::new(bots, &meetings.iter().map(adjusted).collect::<Vec<_>>())
    });
    for meeting in meetings.iter_mut().filter(|meeting| is_sweep(meeting)) {
        meeting.wins = meeting.wins.map(|wins| wins.max(HALF_A_WIN));
    }
    let fit = Fit::new(bots, &meetings);
    let cautious = cautious.as_ref().unwrap_or(&fit);
    let best =
        (0..bots).rev().max_by(|&a, &b| fit.strengths[a].total_cmp(&fit.strengths[b])).unwrap_or(0);
    let (centre, from_centre) = match clusters.largest() {
        Some(members) => (members.clone(), clusters.limits_from(members[0])),
        None => ((0..bots).collect(), clusters.limits_at_the_ends()),
    };
    let from_best = clusters.limits_from(best);
    let [to_centre, to_best] = [&centre[..], &[best]].map(|zero| fit.errors_from(zero));
    let rating = |bot: usize| {
        let bound = match from_centre[bot] {
            [true, true] => None,
            [true, false] => Some(Bound::Lower),
            [false, true] => Some(Bound::Upper),
            [false, false] => Some(Bound::Loose),
        };
        let [error, gap_error] =
            if played { fit.errors(bot, [&to_centre, &to_best]) } else { [0.0; 2] };
        let (gap, doubt) = (points(&fit, bot, &[best]), Z * SCALE * gap_error);
        let gap_interval = match from_best[bot] {
            _ if bot == best => [Some(0.0); 2],
            [true, true] => [Some(gap - doubt), Some(gap + doubt)],
            limits => limits.map(|known| known.then(|| points(cautious, bot, &[best]))),
        };
        let is_one_sided = matches!(bound, Some(Bound::Lower | Bound::Upper));
        Rating {
            elo: points(if is_one_sided { cautious } else { &fit }, bot, &centre),
            error: bound.is_none().then_some(SCALE * error),
            bound,
            gap,
            gap_interval,
            group,
        }
    };
    (0..bots).map(rating).collect()
}

/// A bot's Elo points above the mean of some others.
fn points(fit: &Fit, bot: usize, zero: &[usize]) -> f64 {
    let mean = zero.iter().map(|&bot| fit.strengths[bot]).sum::<f64>() / zero.len() as f64;
    SCALE * (fit.strengths[bot] - mean)
}

/// A sweep at the loser's highest rate that would give it no win in 1 meeting of 20.
fn with_bad_luck(meeting: Meeting) -> Meeting {
    let games = meeting.wins[0] + meeting.wins[1];
    let hidden = -games * (0.05_f64.ln() / games).exp_m1();
    Meeting {
        wins: meeting.wins.map(|wins| if wins > 0.0 { games - hidden } else { hidden }),
        ..meeting
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratings(bots: usize, results: &[(usize, usize, f64, f64)]) -> Vec<Option<Rating>> {
        ratings_of(
            bots,
            results.iter().map(|&(a, b, x, y)| Meeting { bots: [a, b], wins: [x, y] }).collect(),
            true,
        )
    }

    fn bounds(bots: usize, results: &[(usize, usize, f64, f64)]) -> Vec<Option<Bound>> {
        let ratings = ratings(bots, results).into_iter().flatten();
        ratings
            .inspect(|rating| assert!(rating.elo.is_finite()))
            .map(|rating| rating.bound)
            .collect()
    }

    #[test]
    fn three_wins_to_one_is_a_gap_of_190_8() {
        let [Some(a), Some(b)] = &ratings(2, &[(0, 1, 750.0, 250.0)])[..] else { panic!() };
        assert_eq!(format!("{:.1} {:.1}", a.elo - b.elo, a.elo), "190.8 95.4");
        // Log odds have the variance 1/wins + 1/losses, and each bot takes half the gap.
        let expected = SCALE * (1.0_f64 / 750.0 + 1.0 / 250.0).sqrt() / 2.0;
        assert!((a.error.unwrap() - expected).abs() < 1e-6);
    }

    #[test]
    fn even_results_are_all_zero() {
        let even = ratings(3, &[(0, 1, 5.0, 5.0), (0, 2, 5.0, 5.0), (1, 2, 5.0, 5.0)]);
        assert!(even.iter().flatten().all(|rating| rating.elo == 0.0 && rating.bound.is_none()));
    }

    #[test]
    fn sweeps_give_bounds() {
        use Bound::{Loose, Lower, Upper};
        assert_eq!(bounds(2, &[(0, 1, 0.0, 1e12)]), [Some(Upper), Some(Lower)]);
        assert_eq!(
            bounds(3, &[(0, 1, 9.0, 0.0), (1, 2, 9.0, 0.0)]),
            [Some(Lower), Some(Loose), Some(Upper)]
        );
        let around = [(0, 1, 9.0, 0.0), (1, 2, 4.0, 5.0), (2, 3, 9.0, 0.0), (0, 4, 9.0, 0.0)];
        assert_eq!(bounds(5, &around), [Some(Lower), None, None, Some(Upper), Some(Loose)]);
        assert_eq!(bounds(3, &[(0, 1, 9.0, 0.0), (1, 2, 9.0, 0.0), (2, 0, 9.0, 0.0)]), [None; 3]);
    }

    #[test]
    fn unconnected_bots_are_rated_in_groups() {
        let found = ratings(5, &[(0, 3, 3.0, 1.0), (1, 4, 1.0, 1.0), (1, 2, 0.0, 0.0)]);
        let groups: Vec<_> =
            found.iter().map(|rating| rating.as_ref().map(|rating| rating.group)).collect();
        assert_eq!(groups, [Some(1), Some(2), None, Some(1), Some(2)]);
    }
}
