//! What a strategy does when it has no better idea.

use ishitori_core::Takes;

use crate::sink::Sink;

/// One stone from any heap that has one.
#[inline]
pub(crate) fn moves(heaps: &[u32], sink: &mut impl Sink) {
    let heaps = heaps.iter().enumerate();
    sink.offer(heaps.map(|(heap, &held)| Takes { heap: heap as u32, min: 1, max: held.min(1) }));
}
