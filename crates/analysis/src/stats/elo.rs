//! Elo ratings that stay finite, and say when they are only a bound.
//!
//! A Bradley–Terry fit is finite only within a *cluster*: a strongly connected component of the win
//! graph. Between clusters every meeting was a *sweep*, in which one bot won all games, so the
//! loser is given half a win. The largest cluster of a group sets the scale, with a mean of 0. The
//! ratings outside it are bounds, from a second fit in which the loser of a sweep gets the 95%
//! upper confidence limit of its wins.

use petgraph::unionfind::UnionFind;
use serde::Serialize;

use super::clusters::{Clusters, HALF_A_WIN, Limits};
use super::fit::{Fit, Meeting};
use super::intervals::{Interval, Z};
use crate::sorting::Sort;

/// Elo points for one unit of log odds.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;

pub struct Rating {
    pub elo: f64,
    /// The standard error. A bound has none.
    pub error: Option<f64>,
    pub bound: Option<Bound>,
    /// The Elo difference to the best bot of the same group.
    pub gap: f64,
    pub gap_interval: Interval<Option<f64>>,
    /// The number, counted from 1, of the bot's group. A group is a set of bots connected by games.
    pub group: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Bound {
    /// The rating is at least this.
    Lower,
    Upper,
    /// Sweeps leave the rating unbounded on both sides.
    Loose,
}

impl Bound {
    /// `None` for a rating that is bounded on both sides.
    fn of(limits: Limits) -> Option<Bound> {
        match limits {
            Limits { lower: true, upper: true } => None,
            Limits { lower: true, upper: false } => Some(Bound::Lower),
            Limits { lower: false, upper: true } => Some(Bound::Upper),
            Limits { lower: false, upper: false } => Some(Bound::Loose),
        }
    }
}

/// A rating for each bot that has played. If `played` is false, the results were computed and are
/// treated as having no sampling error.
pub fn ratings_of(bots: usize, mut meetings: Vec<Meeting>, played: bool) -> Vec<Option<Rating>> {
    meetings.retain(|meeting| meeting.games() > 0.0);
    let mut ratings = Vec::from_iter((0..bots).map(|_| None));
    for (group, members) in (1..).zip(connected_groups(bots, &meetings)) {
        let within = meetings_among(&members, &meetings);
        for (&bot, rating) in members.iter().zip(rate_group(members.len(), &within, group, played))
        {
            ratings[bot] = Some(rating);
        }
    }
    ratings
}

/// The connected components with at least two bots, each in ascending order.
fn connected_groups(bots: usize, meetings: &[Meeting]) -> Vec<Vec<usize>> {
    let mut connected = UnionFind::<usize>::new(bots);
    for meeting in meetings {
        connected.union(meeting.a, meeting.b);
    }
    let mut groups = vec![Vec::new(); bots];
    for (bot, label) in connected.into_labeling().into_iter().enumerate() {
        groups[label].push(bot);
    }
    groups.retain(|members| members.len() > 1);
    groups.order_by(Ord::cmp);
    groups
}

/// The meetings within a group, with its bots numbered by their places in `members`.
fn meetings_among(members: &[usize], meetings: &[Meeting]) -> Vec<Meeting> {
    let place = |bot| members.binary_search(&bot).ok();
    let renumber = |meeting: &Meeting| {
        Some(Meeting { a: place(meeting.a)?, b: place(meeting.b)?, ..*meeting })
    };
    meetings.iter().filter_map(renumber).collect()
}

/// A fit in which every meeting between two clusters is first changed by `soften`.
fn fit_with_sweeps_softened(
    bots: usize,
    meetings: &[Meeting],
    clusters: &Clusters,
    soften: fn(Meeting) -> Meeting,
) -> Fit {
    let adjust = |&meeting: &Meeting| {
        if clusters.are_together(meeting.a, meeting.b) { meeting } else { soften(meeting) }
    };
    Fit::new(bots, &meetings.iter().map(adjust).collect::<Vec<_>>())
}

fn rate_group(bots: usize, meetings: &[Meeting], group: usize, played: bool) -> Vec<Rating> {
    let clusters = Clusters::new(bots, meetings);
    let has_sweeps = meetings.iter().any(|meeting| !clusters.are_together(meeting.a, meeting.b));
    let fit = fit_with_sweeps_softened(bots, meetings, &clusters, with_half_a_win);
    let cautious = (played && has_sweeps)
        .then(|| fit_with_sweeps_softened(bots, meetings, &clusters, with_upper_confidence_wins));
    let cautious = cautious.as_ref().unwrap_or(&fit);

    let centre = clusters.largest().cloned().unwrap_or_else(|| (0..bots).collect());
    let limits_from_centre = match clusters.largest() {
        Some(members) => clusters.limits_from(members[0]),
        None => clusters.limits_at_the_ends(),
    };
    let centre_mean = fit.mean_of(&centre);

    let best =
        (0..bots).rev().max_by(|&a, &b| fit.strengths[a].total_cmp(&fit.strengths[b])).unwrap_or(0);
    let limits_from_best = clusters.limits_from(best);
    let best_mean = fit.mean_of(&[best]);

    let rating = |bot: usize| {
        let own_mean = played.then(|| fit.mean_of(&[bot]));
        let error_from = |other| own_mean.as_ref().map_or(0.0, |own| own.error_from(other));
        let gap = points(&fit, bot, &[best]);
        let gap_interval = match limits_from_best[bot] {
            _ if bot == best => Interval::point(Some(0.0)),
            Limits { lower: true, upper: true } => {
                Interval::around(gap, Z * SCALE * error_from(&best_mean)).map(Some)
            }
            Limits { lower, upper } => {
                let limit = points(cautious, bot, &[best]);
                Interval { low: lower.then_some(limit), high: upper.then_some(limit) }
            }
        };
        let bound = Bound::of(limits_from_centre[bot]);
        let is_one_sided = matches!(bound, Some(Bound::Lower | Bound::Upper));
        Rating {
            elo: points(if is_one_sided { cautious } else { &fit }, bot, &centre),
            error: bound.is_none().then(|| SCALE * error_from(&centre_mean)),
            bound,
            gap,
            gap_interval,
            group,
        }
    };
    (0..bots).map(rating).collect()
}

/// A bot's Elo rating relative to the mean of the bots in `zero`.
fn points(fit: &Fit, bot: usize, zero: &[usize]) -> f64 {
    let mean = zero.iter().map(|&bot| fit.strengths[bot]).sum::<f64>() / zero.len() as f64;
    SCALE * (fit.strengths[bot] - mean)
}

/// Gives the loser of a sweep half a win.
fn with_half_a_win(meeting: Meeting) -> Meeting {
    meeting.map_wins(|wins| wins.max(HALF_A_WIN))
}

/// Gives the loser of a sweep the highest win rate at which it would still lose every game with 5%
/// probability. This is the one-sided Clopper–Pearson limit.
fn with_upper_confidence_wins(meeting: Meeting) -> Meeting {
    let games = meeting.games();
    let hidden = -games * (0.05_f64.ln() / games).exp_m1();
    meeting.map_wins(|wins| if wins > 0.0 { games - hidden } else { hidden })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratings(bots: usize, results: &[(usize, usize, f64, f64)]) -> Vec<Option<Rating>> {
        ratings_of(
            bots,
            results
                .iter()
                .map(|&(a, b, a_wins, b_wins)| Meeting { a, b, a_wins, b_wins })
                .collect(),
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
