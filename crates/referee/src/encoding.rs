//! Text files as editors and shells save them: UTF-8, with or without a
//! byte-order mark, or UTF-16.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// The encoding of a file that begins so, and the length of its mark. Our
    /// files begin with ASCII, which gives UTF-16 away even without a mark.
    pub fn detect(start: &[u8]) -> (Encoding, usize) {
        match start {
            [0xef, 0xbb, 0xbf, ..] => (Encoding::Utf8, 3),
            [0xff, 0xfe, ..] => (Encoding::Utf16Le, 2),
            [0xfe, 0xff, ..] => (Encoding::Utf16Be, 2),
            [1..=127, 0, ..] => (Encoding::Utf16Le, 0),
            [0, 1..=127, ..] => (Encoding::Utf16Be, 0),
            _ => (Encoding::Utf8, 0),
        }
    }

    /// The bytes of a line feed, which are also one unit of the encoding.
    pub fn newline(self) -> &'static [u8] {
        match self {
            Encoding::Utf8 => b"\n",
            Encoding::Utf16Le => b"\n\0",
            Encoding::Utf16Be => b"\0\n",
        }
    }

    /// Text, in which U+FFFD stands for whatever was not valid.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let unit = match self {
            Encoding::Utf8 => return String::from_utf8_lossy(bytes),
            Encoding::Utf16Le => u16::from_le_bytes,
            Encoding::Utf16Be => u16::from_be_bytes,
        };
        let units: Vec<u16> = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect();
        String::from_utf16_lossy(&units).into()
    }

    /// UTF-8 text in this encoding.
    pub fn encode(self, utf8: &[u8]) -> Cow<'_, [u8]> {
        let bytes = match self {
            Encoding::Utf8 => return utf8.into(),
            Encoding::Utf16Le => u16::to_le_bytes,
            Encoding::Utf16Be => u16::to_be_bytes,
        };
        String::from_utf8_lossy(utf8).encode_utf16().flat_map(bytes).collect()
    }
}
