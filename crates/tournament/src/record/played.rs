//! Which games of an event have been played.

use std::collections::HashMap;
use std::ops::Range;

use ishitori_analysis::plan::{Event, Seating, SeatingMap};
use rangemap::RangeSet;

/// The played rounds of each seating, stored as ranges so that consecutive rounds take constant
/// space.
pub struct Played {
    /// For each seating, the most recently extended range of rounds. Most seatings have no other.
    latest: SeatingMap<Range<u64>>,
    earlier: HashMap<Seating, RangeSet<u64>>,
}

impl Played {
    pub fn new(event: &Event) -> Played {
        Played { latest: SeatingMap::new(event), earlier: HashMap::new() }
    }

    pub fn contains(&self, seating: Seating, round: u64) -> bool {
        self.latest[seating].contains(&round)
            || self.earlier.get(&seating).is_some_and(|earlier| earlier.contains(&round))
    }

    /// Adds `rounds` and returns true. If any of them is already present, adds none and returns
    /// false.
    pub fn insert(&mut self, seating: Seating, rounds: Range<u64>) -> bool {
        let latest = &mut self.latest[seating];
        let overlaps_latest = rounds.start < latest.end && latest.start < rounds.end;
        if overlaps_latest
            || self.earlier.get(&seating).is_some_and(|earlier| earlier.overlaps(&rounds))
        {
            return false;
        }
        if rounds.start != latest.end {
            if !Range::is_empty(latest) {
                self.earlier.entry(seating).or_default().insert(latest.clone());
            }
            latest.start = rounds.start;
        }
        latest.end = rounds.end;
        true
    }

    /// The parts of `rounds` that are still to play.
    pub fn gaps(&self, seating: Seating, rounds: Range<u64>) -> Vec<Range<u64>> {
        let mut played = self.earlier.get(&seating).cloned().unwrap_or_default();
        let latest = &self.latest[seating];
        if !latest.is_empty() {
            played.insert(latest.clone());
        }
        played.gaps(&rounds).filter(|gap| !gap.is_empty()).collect()
    }
}
