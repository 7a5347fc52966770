//! Derives each move's seed from the tournament's seed.
//!
//! A move's seed depends on the tournament's seed, the event's name, the two
//! bots' names, the game's number and the ply, and on nothing else. Resuming a
//! record relies on this mapping, so it must never change; a golden test pins it.

use ishitori_bot::Rng;
use sha2::{Digest, Sha256};

use super::event::{Event, Seating};

/// The seed of a pairing, which is the same whichever bot moves first.
pub fn pairing(seed: u64, event: &Event, seating: Seating) -> u64 {
    let [a, b] = event.names(seating);
    named(seed, &[&event.name, a.min(b), a.max(b)])
}

/// The seed of an event's random openings.
pub fn openings(seed: u64, event: &Event) -> u64 {
    named(seed, &[&event.name])
}

/// Output `index` of SplitMix64. For example, this derives a game's seed from its pairing's seed.
#[inline]
pub fn nth(seed: u64, index: u64) -> u64 {
    Rng::new(seed.wrapping_add(index.wrapping_mul(0x9e37_79b9_7f4a_7c15))).next_u64()
}

/// The 53-bit seed that a bot gets for one move, derived from the game's seed. This uses the wyrand
/// generator, which needs one wide multiplication and so is cheap enough for every move.
#[inline]
pub fn for_move(game: u64, ply: u64) -> u64 {
    let state = game.wrapping_add((ply + 1).wrapping_mul(0x2d35_8dcc_aa6c_78a5));
    let product = u128::from(state) * u128::from(state ^ 0x8bb8_4b93_962e_acc9);
    (product as u64 ^ (product >> 64) as u64) >> 11
}

fn named(seed: u64, names: &[&str]) -> u64 {
    let mut hash = Sha256::new_with_prefix(seed.to_le_bytes());
    for name in names {
        hash.update((name.len() as u64).to_le_bytes());
        hash.update(name);
    }
    u64::from_le_bytes(hash.finalize()[..8].try_into().expect("a digest has 32 bytes"))
}
