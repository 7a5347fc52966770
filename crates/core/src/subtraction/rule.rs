//! How many stones a move may take from a heap.

use std::fmt;
use std::ops::RangeInclusive;

use crate::{MAX_STONES, MAX_TAKES, RulesError};

/// The takes that a [`Subtraction`](crate::Subtraction) game allows. It prints as `1, 3 or 4`, or
/// as `up to half`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TakeRule {
    /// The allowed numbers, in rising order. `None` allows up to half of the heap.
    numbers: Option<Box<[u32]>>,
}

impl TakeRule {
    /// From 1 up to half of the heap, rounded down, and 1 from a heap of 1.
    pub const HALF: TakeRule = TakeRule { numbers: None };

    /// Allows the takes in `numbers`. Order and duplicates do not matter.
    ///
    /// ```
    /// # use ishitori_core::TakeRule;
    /// assert_eq!(TakeRule::one_of(&[4, 1, 3, 1])?.to_string(), "1, 3 or 4");
    /// # Ok::<(), ishitori_core::RulesError>(())
    /// ```
    pub fn one_of(numbers: &[u32]) -> Result<TakeRule, RulesError> {
        let mut numbers = numbers.to_vec();
        numbers.sort_unstable();
        numbers.dedup();
        if let Some(&take) = numbers.iter().find(|take| !(1..=MAX_STONES).contains(take)) {
            return Err(RulesError::TakeSize(take));
        } else if !(1..=MAX_TAKES).contains(&numbers.len()) {
            return Err(RulesError::TakeCount(numbers.len()));
        }
        Ok(TakeRule { numbers: Some(numbers.into()) })
    }

    /// The allowed numbers in rising order, or `None` for [`HALF`](Self::HALF).
    pub fn numbers(&self) -> Option<&[u32]> {
        self.numbers.as_deref()
    }

    /// The smallest take that the rule ever allows.
    #[inline]
    pub fn smallest(&self) -> u32 {
        self.numbers().map_or(1, |numbers| numbers[0])
    }

    /// An upper bound on a take from a heap of `held` stones.
    #[inline]
    pub(super) fn limit(&self, held: u32) -> u32 {
        if self.numbers.is_some() { held } else { (held / 2).max(held.min(1)) }
    }

    /// The allowed takes up to a limit, as ranges in rising order. None of them is empty.
    #[inline]
    pub(super) fn up_to(&self, limit: u32) -> impl Iterator<Item = RangeInclusive<u32>> + Clone {
        let numbers = self.numbers().unwrap_or_default().iter().copied();
        let singles = numbers.take_while(move |&take| take <= limit).map(|take| take..=take);
        singles.chain((self.numbers.is_none() && limit > 0).then_some(1..=limit))
    }

    /// The legal takes, of at most `most` stones, that leave a heap with `left` stones.
    pub(super) fn leaving(
        &self,
        left: u32,
        most: u32,
    ) -> impl Iterator<Item = RangeInclusive<u32>> {
        // A take is at most half of its heap if it is at most what it leaves.
        self.up_to(if self.numbers.is_some() { most } else { most.min(left.max(1)) })
    }
}

impl fmt::Display for TakeRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(numbers) = self.numbers() else { return f.write_str("up to half") };
        for (index, number) in numbers.iter().enumerate() {
            let joint = match index {
                0 => "",
                _ if index + 1 == numbers.len() => " or ",
                _ => ", ",
            };
            write!(f, "{joint}{number}")?;
        }
        Ok(())
    }
}
