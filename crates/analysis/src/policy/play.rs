//! The part of a bot's answers that is kept for comparing the bot with the rest of its class.

use std::fmt;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::choice::WeightedTakes;
use super::moves::Policy;
use crate::positions::Cases;
use crate::variants::Variant;

/// In a larger game, a class's answers would take too much memory.
const MOST_POSITIONS: usize = 20_000;
/// A built-in's answers are ranges, and may stand for more moves than can be listed.
const MOST_MOVES: u64 = 2_000_000;

/// A hash that two bots share if they gave the same answers wherever they were asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayDigest(pub u128);

impl fmt::Display for PlayDigest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

#[derive(Clone)]
pub struct Play {
    pub digest: PlayDigest,
    /// The answers themselves, if they can stand in for the bot in games.
    pub policy: Option<Arc<Policy>>,
}

impl Play {
    /// The answers, if the bot's rates against its class can be computed from them.
    pub fn computable(&self) -> Option<&Arc<Policy>> {
        self.policy.as_ref().filter(|policy| !policy.depends_on_last_move())
    }

    /// `None` unless the policy is complete.
    pub(crate) fn of<G: Variant>(
        cases: &dyn Cases<G>,
        policy: &Arc<Policy>,
        has_all_positions: bool,
    ) -> Option<Play> {
        if !policy.is_complete() {
            return None;
        }
        let mut hash = Sha256::new_with_prefix([u8::from(policy.depends_on_last_move())]);
        let mut chooser = policy.chooser(cases.game());
        let mut position = cases.game().start();
        let mut moves = 0;
        for rank in cases.all() {
            cases.load(rank, &mut position);
            let choice = chooser.at(rank, &position);
            hash.update((choice.ranges.len() as u32).to_le_bytes());
            hash.update([choice.forfeits.map_or(u8::MAX, |forfeits| forfeits.first_kind as u8)]);
            for &WeightedTakes { takes, weight } in &choice.ranges {
                hash.update(
                    [takes.heap, takes.min, takes.max].map(u32::to_le_bytes).as_flattened(),
                );
                hash.update((weight as f64 / choice.total as f64).to_le_bytes());
                moves += u64::from(takes.count());
            }
        }
        for answer in policy.last_move_table().into_iter().flat_map(|table| table.answers()) {
            let words = answer.map_or_else(|kind| [u32::MAX, kind as u32], |mv| [mv.heap, mv.take]);
            hash.update(words.map(u32::to_le_bytes).as_flattened());
        }
        let first_half = hash.finalize()[..16].try_into().expect("a digest has 32 bytes");
        let can_stand_in = has_all_positions
            && cases.all().end <= MOST_POSITIONS
            && moves <= MOST_MOVES
            && (!policy.depends_on_last_move() || policy.last_move_table().is_some());
        Some(Play {
            digest: PlayDigest(u128::from_le_bytes(first_half)),
            policy: can_stand_in.then(|| policy.clone()),
        })
    }
}
