//! Consumers of a strategy's moves: a list that collects them, or a random pick of one.

use ishitori_core::{Move, Takes};

/// Receives all of a strategy's moves at a position, in one call.
pub(crate) trait Sink {
    /// Ranges may be empty, so that no strategy needs a branch to leave them out.
    fn offer(&mut self, ranges: impl Iterator<Item = Takes> + Clone);

    /// For a strategy with one move.
    #[inline]
    fn offer_only(&mut self, mv: Move) {
        self.offer([mv.into()].into_iter());
    }
}

impl Sink for Vec<Takes> {
    #[inline]
    fn offer(&mut self, ranges: impl Iterator<Item = Takes> + Clone) {
        self.extend(ranges.filter(|takes| takes.count() > 0));
    }
}

/// Picks one of the moves by the low 53 bits of a seed, without storing them.
pub(crate) struct Draw {
    pub seed: u64,
    pub drawn: Move,
}

impl Sink for Draw {
    #[inline(always)]
    fn offer(&mut self, ranges: impl Iterator<Item = Takes> + Clone) {
        // Checked addition prevents vectorisation, which would be slower for a few heaps.
        let count = ranges.clone().map(Takes::count).try_fold(0, u32::checked_add);
        let count = count.expect("the limits allow no such number of moves");
        let mut index = ((u128::from(self.seed << 11) * u128::from(count)) >> 64) as u32;
        let mut drawn = 0;
        for takes in ranges {
            // The range that contains `index` is random, so a branch would be mispredicted. After
            // that range, `index` has wrapped around and is too large to match another.
            let mv = u64::from(takes.min.wrapping_add(index)) << 32 | u64::from(takes.heap);
            drawn = std::hint::select_unpredictable(index < takes.count(), mv, drawn);
            index = index.wrapping_sub(takes.count());
        }
        self.drawn = Move { heap: drawn as u32, take: (drawn >> 32) as u32 };
    }
}
