//! The waiting move that a strategy falls back on when it has no better move.

use ishitori_core::Takes;

use crate::sink::Sink;

/// The same take from any heap that holds enough.
#[inline]
pub(crate) fn moves(heaps: &[u32], take: u32, sink: &mut impl Sink) {
    let heaps = heaps.iter().enumerate();
    sink.offer(heaps.map(|(heap, &held)| Takes {
        heap: heap as u32,
        min: take,
        max: held.min(take),
    }));
}
