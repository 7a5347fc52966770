//! Writing and reading positions as JSON by hand, where there are millions.

use ishitori_core::Position;

use super::PositionData;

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

/// The rest of a line that is being read. It accepts only JSON without spaces or escapes.
pub struct Cursor<'a>(pub &'a str);

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub fn after(&mut self, expected: &str) -> Option<&mut Self> {
        self.0 = self.0.strip_prefix(expected)?;
        Some(self)
    }

    /// Up to the closing quote.
    #[inline]
    pub fn plain_text(&mut self) -> Option<&'a str> {
        let end = self.0.bytes().position(|byte| byte == b'"' || byte == b'\\' || byte < b' ')?;
        let text;
        (text, self.0) = self.0.split_at(end);
        Some(text)
    }

    #[inline(always)]
    pub fn number<T: TryFrom<u64>>(&mut self) -> Option<T> {
        let (mut value, mut digits) = (0, 0);
        for digit in self.0.bytes().take(18).take_while(u8::is_ascii_digit) {
            (value, digits) = (10 * value + u64::from(digit - b'0'), digits + 1);
        }
        let is_valid = digits == 1 || digits > 1 && !self.0.starts_with('0');
        self.0 = &self.0[digits..];
        T::try_from(value).ok().filter(|_| is_valid)
    }

    /// What [`write_position`] writes.
    #[inline]
    pub fn position(&mut self) -> Option<PositionData> {
        if self.after(r#""heaps":["#).is_none() {
            let stones = self.after(r#""stones":"#)?.number()?;
            let mine = self.after(r#","mine":"#)?.number()?;
            return Some(PositionData::Parity {
                stones,
                mine,
                theirs: self.after(r#","theirs":"#)?.number()?,
            });
        }
        let mut heaps = Vec::with_capacity(4);
        while heaps.is_empty() || self.after(",").is_some() {
            heaps.push(self.number()?);
        }
        self.after("]").map(|_| PositionData::Nim { heaps })
    }
}
