//! Finds the period with which the solution of a single heap repeats.

use super::grundy;

/// A period is looked for among the heaps up to this size.
const LARGEST: u32 = 20_000;

/// The period of a sequence, indexed by heap size, that eventually repeats for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The heap size from which the sequence is periodic.
    pub start: u32,
    /// The length of the period, in stones.
    pub length: u32,
}

impl Period {
    /// The period of the Grundy values, for a set of takes in rising order.
    pub(super) fn of_values(takes: &[u32]) -> Option<Period> {
        Period::find(&grundy::values(takes, LARGEST), takes)
    }

    /// The period of the losing sizes where the last stone wins.
    pub(super) fn of_losses(takes: &[u32]) -> Option<Period> {
        let values = grundy::values(takes, LARGEST);
        Period::find(&Vec::from_iter(values.iter().map(|&value| value == 0)), takes)
    }

    /// Each term depends only on the previous k terms, where k is the largest take. So once k
    /// consecutive terms have repeated, all later terms repeat too.
    fn find<T: PartialEq>(terms: &[T], takes: &[u32]) -> Option<Period> {
        let memory = *takes.last()? as usize;
        (1..=terms.len().saturating_sub(memory)).find_map(|length| {
            let pairs = terms.iter().rev().zip(terms.iter().rev().skip(length));
            let repeated = pairs.take_while(|(late, early)| late == early).count();
            let start = terms.len() - length - repeated;
            (repeated >= memory).then_some(Period { start: start as u32, length: length as u32 })
        })
    }
}
