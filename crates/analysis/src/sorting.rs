//! Stable sorts for code whose speed does not matter.
//!
//! The standard library compiles its whole sorting algorithm again for each call, which took a
//! twentieth of a release build. These sorts share one copy of it, which orders indices.

use std::cmp::Ordering;

pub trait Sort<T> {
    /// Like [`slice::sort_by`].
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Like [`slice::sort_by_cached_key`].
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps_that_sort(self.len(), &|a, b| compare(&self[a], &self[b]));
        swaps.into_iter().enumerate().for_each(|(index, other)| self.swap(index, other));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        let swaps = swaps_that_sort(self.len(), &|a, b| keys[a].cmp(&keys[b]));
        swaps.into_iter().enumerate().for_each(|(index, other)| self.swap(index, other));
    }
}

/// For each index in turn, the index to swap it with.
#[inline(never)]
fn swaps_that_sort(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..length);
    sources.sort_by(|&a, &b| compare(a, b));
    for index in 0..length {
        // An item from an earlier index has been swapped away by now, so follow it.
        while sources[index] < index {
            sources[index] = sources[sources[index]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ishitori_testing::seeded())]

        #[test]
        fn both_agree_with_the_standard_stable_sort(items: Vec<(bool, u8)>) {
            let [mut expected, mut compared, mut keyed] = [(); 3].map(|()| items.clone());
            expected.sort_by_key(|item| item.1 % 5);
            compared.order_by(|a, b| (a.1 % 5).cmp(&(b.1 % 5)));
            keyed.order_by_key(|item| item.1 % 5);
            prop_assert_eq!(&compared, &expected);
            prop_assert_eq!(&keyed, &expected);
        }
    }
}
