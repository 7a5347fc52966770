//! Groups of bots that play identically.

use std::collections::BTreeMap;

use crate::policy::Play;

/// One or more bots whose answers have the same digest.
pub struct Lookalikes {
    pub play: Play,
    /// The bots' indices in the class, in rising order.
    pub bots: Vec<usize>,
}

/// Groups bots by the digest of their play, skipping `None`. Groups are sorted by digest, so their
/// order does not depend on the order of the bots.
pub fn group_by_play(plays: &[Option<Play>]) -> Vec<Lookalikes> {
    let groups = group_by_key(plays.iter().map(|play| Some(play.as_ref()?.digest)));
    // A play restored from a ledger may lack its answers, so prefer an equal play that has them.
    let with_play = |bots: Vec<usize>| {
        let all = bots.iter().rev().flat_map(|&bot| &plays[bot]);
        Some(Lookalikes { play: all.max_by_key(|play| play.policy.is_some())?.clone(), bots })
    };
    groups.into_iter().filter_map(with_play).collect()
}

/// The indices that share each key, in the order of the keys.
pub fn group_by_key<K: Ord>(keys: impl Iterator<Item = Option<K>>) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    for (index, key) in keys.enumerate() {
        if let Some(key) = key {
            groups.entry(key).or_default().push(index);
        }
    }
    groups.into_values().collect()
}
