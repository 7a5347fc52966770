//! Custom JSON writing and parsing of positions, for hot paths that handle millions of them.

use ishitori_core::Position;

use super::data::PositionData;

/// Appends a number, faster than the formatting machinery would.
#[inline]
pub fn write_number(out: &mut Vec<u8>, number: impl Into<u64>) {
    match number.into() {
        digit @ 0..10 => out.push(b'0' + digit as u8),
        number => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

/// Appends the fields of a position's [`PositionData`], without the braces.
#[inline]
pub fn write_position(out: &mut Vec<u8>, position: &impl Position) {
    write_position_numbers(out, position.numbers(), position.holdings().is_some());
}

/// Like [`write_position`], from the position's numbers.
#[inline]
pub fn write_position_numbers(out: &mut Vec<u8>, numbers: &[u32], has_holdings: bool) {
    if let (true, &[stones, mine, theirs]) = (has_holdings, numbers) {
        out.extend_from_slice(b"\"stones\":");
        write_number(out, stones);
        out.extend_from_slice(b",\"mine\":");
        write_number(out, mine);
        out.extend_from_slice(b",\"theirs\":");
        write_number(out, theirs);
    } else {
        out.extend_from_slice(b"\"heaps\":[");
        for &heap in numbers {
            write_number(out, heap);
            out.push(b',');
        }
        out.pop();
        out.push(b']');
    }
}

/// A reader of JSON without spaces. It holds the bytes that are still to be read.
pub struct Cursor<'a>(pub &'a [u8]);

impl Cursor<'_> {
    #[inline(always)]
    pub fn after(&mut self, expected: &str) -> Option<&mut Self> {
        self.0 = self.0.strip_prefix(expected.as_bytes())?;
        Some(self)
    }

    #[inline(always)]
    pub fn number<T: TryFrom<u64>>(&mut self) -> Option<T> {
        let mut value = 0;
        let mut digits = 0;
        for digit in self.0.iter().take(18).take_while(|byte| byte.is_ascii_digit()) {
            value = 10 * value + u64::from(digit - b'0');
            digits += 1;
        }
        let is_valid = digits == 1 || digits > 1 && self.0[0] != b'0';
        self.0 = &self.0[digits..];
        T::try_from(value).ok().filter(|_| is_valid)
    }

    /// Parses the output of [`write_position`] into `position`, which must belong to the same game.
    #[inline]
    pub fn position(&mut self, position: &mut PositionData) -> Option<()> {
        match position {
            PositionData::Nim { heaps } => {
                self.after(r#""heaps":["#)?;
                heaps.clear();
                while heaps.is_empty() || self.after(",").is_some() {
                    heaps.push(self.number()?);
                }
                self.after("]")?;
            }
            PositionData::Parity { stones, mine, theirs } => {
                *stones = self.after(r#""stones":"#)?.number()?;
                *mine = self.after(r#","mine":"#)?.number()?;
                *theirs = self.after(r#","theirs":"#)?.number()?;
            }
        }
        Some(())
    }
}
