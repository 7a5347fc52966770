//! Confidence intervals for the Elo gap to the truly best bot, which may not be the observed
//! leader.

use std::collections::BTreeMap;

use super::standings::Standing;
use crate::stats::{Interval, Z, one_sided};

/// One bot's Elo gap to the leader of its group.
struct Gap<'a> {
    points: f64,
    interval: &'a mut Interval<Option<f64>>,
}

/// Corrects each gap's interval, which was computed for two fixed bots, for selection bias: the
/// leader may lead by luck. This is based on Hsu's multiple comparisons with the best.
pub fn correct_for_selection_bias(standings: &mut [Standing]) {
    let mut groups = BTreeMap::<_, Vec<Gap>>::new();
    for Standing { elo_group, elo_gap, elo_gap_interval, .. } in standings {
        if let (Some(points), Some(interval)) = (*elo_gap, elo_gap_interval) {
            groups.entry(*elo_group).or_default().push(Gap { points, interval });
        }
    }
    for gaps in groups.values_mut() {
        widen_for_rivals(gaps);
        give_the_leader_an_interval(gaps);
        // No bot is ahead of the best.
        for gap in gaps {
            *gap.interval = gap.interval.map(|end| end.map(|end| end.min(0.0)));
        }
    }
}

/// Widens each two-sided interval by a Bonferroni correction for the number of bots that could be
/// the best.
fn widen_for_rivals(gaps: &mut [Gap]) {
    let rivals = gaps.iter().filter(|gap| gap.interval.high.is_none_or(|high| high >= 0.0)).count();
    let widening = if rivals > 2 { one_sided(0.05 / rivals as f64) / Z } else { 1.0 };
    for gap in gaps {
        if let Interval { low: Some(low), high: Some(high) } = *gap.interval {
            let widen = |end: f64| Some(gap.points + (end - gap.points) * widening);
            *gap.interval = Interval { low, high }.map(widen);
        }
    }
}

/// The leader may trail the truly best bot by as much as any other bot may be ahead of it.
fn give_the_leader_an_interval(gaps: &mut [Gap]) {
    let lead = gaps.iter().try_fold(0.0, |lead: f64, gap| Some(lead.max(gap.interval.high?)));
    for gap in gaps {
        if gap.points == 0.0 && *gap.interval == Interval::point(Some(0.0)) {
            gap.interval.low = lead.map(|lead| 0.0 - lead);
        }
    }
}
