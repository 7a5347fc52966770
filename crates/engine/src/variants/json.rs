//! Writing positions as JSON by hand, where millions are written.

use ishitori_core::Position;

/// Appends a number, faster than the formatting machinery would.
#[inline]
pub fn write_number(out: &mut Vec<u8>, number: impl Into<u64>) {
    match number.into() {
        digit @ 0..10 => out.push(b'0' + digit as u8),
        number => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

/// Appends the fields of a position's [`PositionData`](super::PositionData), without the braces.
#[inline]
pub fn write_position(out: &mut Vec<u8>, position: &impl Position) {
    if let Some([mine, theirs]) = position.holdings() {
        out.extend_from_slice(b"\"stones\":");
        write_number(out, position.heaps()[0]);
        out.extend_from_slice(b",\"mine\":");
        write_number(out, mine);
        out.extend_from_slice(b",\"theirs\":");
        write_number(out, theirs);
    } else {
        out.extend_from_slice(b"\"heaps\":[");
        for &heap in position.heaps() {
            write_number(out, heap);
            out.push(b',');
        }
        out.pop();
        out.push(b']');
    }
}
