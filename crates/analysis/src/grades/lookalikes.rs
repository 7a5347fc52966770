//! Bots that gave the same answers, which enter the class tournament as one.

use std::collections::BTreeMap;

use crate::policy::Play;

/// One or more bots with the same play.
pub struct Lookalikes {
    pub play: Play,
    /// The bots' indices in the class, in rising order.
    pub bots: Vec<usize>,
}

/// Groups the bots that have a play. The order of the groups follows from the plays alone.
pub fn group_by_play(plays: impl Iterator<Item = Option<Play>>) -> Vec<Lookalikes> {
    let mut groups = BTreeMap::new();
    for (bot, play) in plays.enumerate() {
        let Some(play) = play else { continue };
        let group = groups.entry(play.digest).or_insert(Lookalikes { play, bots: Vec::new() });
        group.bots.push(bot);
    }
    groups.into_values().collect()
}
