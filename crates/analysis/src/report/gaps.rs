//! Intervals for the gap to the best bot, which need not be the one that looks best.

use std::collections::BTreeMap;

use super::standings::Standing;
use crate::stats::{Z, one_sided};

/// Takes each gap's interval, which is that of a difference between two given bots, and allows
/// for the leader's having been picked for its luck. This is after Hsu's comparisons with the best.
pub fn allow_for_the_choice_of_best(standings: &mut [Standing]) {
    let mut groups = BTreeMap::<_, Vec<(f64, &mut [Option<f64>; 2])>>::new();
    for Standing { elo_group, elo_gap, elo_gap_interval, .. } in standings {
        if let (Some(gap), Some(interval)) = (*elo_gap, elo_gap_interval) {
            groups.entry(*elo_group).or_default().push((gap, interval));
        }
    }
    groups.into_values().for_each(settle);
}

fn settle(mut gaps: Vec<(f64, &mut [Option<f64>; 2])>) {
    let rivals = gaps.iter().filter(|(_, [_, high])| high.is_none_or(|high| high >= 0.0)).count();
    let widening = if rivals > 2 { one_sided(0.05 / rivals as f64) / Z } else { 1.0 };
    for (gap, interval) in &mut gaps {
        if let [Some(low), Some(high)] = **interval {
            **interval = [low, high].map(|end| Some(*gap + (end - *gap) * widening));
        }
    }
    // The leader is as far behind the best as any other may be ahead of it.
    let lead = gaps.iter().try_fold(0.0, |lead: f64, (_, [_, high])| Some(lead.max((*high)?)));
    for (gap, interval) in gaps {
        if (gap, *interval) == (0.0, [Some(0.0); 2]) {
            interval[0] = lead.map(|lead| 0.0 - lead);
        }
        *interval = interval.map(|end| end.map(|end| end.min(0.0)));
    }
}
