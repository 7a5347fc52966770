//! Picking a few positions out of many.

/// `count` items, evenly apart and in order. With fewer items than that, they come several times.
pub(super) fn spread<T: Copy>(items: &[T], count: usize) -> impl Iterator<Item = T> {
    (0..count).filter_map(move |step| items.get(step * items.len() / count).copied())
}

/// As [`spread`], but no item comes twice.
pub(super) fn at_most<T: Copy>(items: &[T], count: usize) -> impl Iterator<Item = T> {
    spread(items, count.min(items.len()))
}
