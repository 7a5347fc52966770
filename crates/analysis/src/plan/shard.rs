//! One machine's share of the games.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MAX_SHARDS: u64 = 1_000_000;

/// Shard number `index` out of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub count: u64,
    pub index: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { count: 1, index: 1 };

    /// The range of a seating's rounds that this shard plays.
    ///
    /// Leftover rounds are assigned to the shards in turn. `dealt` carries the turn from one
    /// seating to the next, so that the shards' totals differ by at most one game.
    pub fn share(self, rounds: u64, dealt: &mut u64) -> Range<u64> {
        let (each, spare) = (rounds / self.count, rounds % self.count);
        let place = (self.index - 1 + self.count - *dealt) % self.count;
        *dealt = (*dealt + spare) % self.count;
        let start = |place: u64| place * each + place.min(spare);
        start(place)..start(place + 1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let number = |text: &str| text.trim().parse::<u64>().ok();
        match text.split_once('/').map(|(index, count)| (number(index), number(count))) {
            Some((Some(index @ 1..), Some(count @ ..=MAX_SHARDS))) if index <= count => {
                Ok(Shard { count, index })
            }
            _ => Err(format!("write I/N with 1 ≤ I ≤ N ≤ {MAX_SHARDS}, such as 1/4")),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Shard, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_cover_every_round_once_and_are_even() {
        for count in 1..9 {
            let mut dealt = vec![0; count as usize];
            let mut totals = vec![0; count as usize];
            for rounds in [1, 1, 1, 5, 500, 7, 7, 188, 1] {
                let mut covered = Vec::new();
                for at in 0..count as usize {
                    let share = Shard { count, index: at as u64 + 1 }.share(rounds, &mut dealt[at]);
                    totals[at] += share.end - share.start;
                    covered.extend(share);
                }
                covered.sort_unstable();
                assert!(covered.into_iter().eq(0..rounds));
                assert!(totals.iter().max().unwrap() - totals.iter().min().unwrap() <= 1);
            }
        }
    }
}
