//! Which games of an event have been played.

use std::collections::HashMap;
use std::ops::Range;

use ishitori_analysis::plan::{Event, Seating, SeatingMap};
use rangemap::RangeSet;

/// Runs of rounds take no more room than one.
pub struct Played {
    /// One run of each seating's rounds, as its start and its end. Most have no other.
    main: SeatingMap<(u64, u64)>,
    others: HashMap<Seating, RangeSet<u64>>,
}

impl Played {
    pub fn new(event: &Event) -> Played {
        Played { main: SeatingMap::new(event), others: HashMap::new() }
    }

    pub fn contains(&self, seating: Seating, round: u64) -> bool {
        let (start, end) = self.main[seating];
        (start..end).contains(&round)
            || self.others.get(&seating).is_some_and(|others| others.contains(&round))
    }

    /// Notes some rounds unless one of them is known already, and tells whether it did.
    pub fn insert(&mut self, seating: Seating, rounds: Range<u64>) -> bool {
        let (start, end) = &mut self.main[seating];
        let is_known = |others: &RangeSet<u64>| others.overlaps(&rounds);
        if rounds.start < *end && *start < rounds.end
            || self.others.get(&seating).is_some_and(is_known)
        {
            return false;
        } else if rounds.start != *end {
            if start < end {
                self.others.entry(seating).or_default().insert(*start..*end);
            }
            *start = rounds.start;
        }
        *end = rounds.end;
        true
    }

    /// The parts of `rounds` that are still to play.
    pub fn gaps(&self, seating: Seating, rounds: Range<u64>) -> Vec<Range<u64>> {
        let ((start, end), mut all) =
            (self.main[seating], self.others.get(&seating).cloned().unwrap_or_default());
        all.extend((start < end).then_some(start..end));
        all.gaps(&rounds).filter(|gap| !gap.is_empty()).collect()
    }
}
