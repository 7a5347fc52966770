//! Cutting a record into lines, up to wherever it was cut off.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, bail, ensure};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use serde::de::IgnoredAny;

/// The bytes that begin a compressed file, each with the tool that writes them.
const COMPRESSORS: [(&[u8], &str); 4] =
    [(b"\x1f\x8b", "gzip"), (b"\x28\xb5\x2f\xfd", "zstd"), (b"\xfd7zXZ", "xz"), (b"BZh", "bzip2")];

/// How a record that was read to its end can be continued.
#[derive(Clone, Copy, Default)]
pub struct RecordEnd {
    /// The length of the record as UTF-8, up to the end of the last whole line.
    pub length: u64,
    /// Whether the last whole line lacks its line feed.
    pub unterminated: bool,
    /// Whether a line that was cut short follows.
    pub cut: bool,
}

/// A file as UTF-8, without a byte-order mark.
pub fn decoded<R: Read>(input: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

pub struct LineReader<R> {
    pub name: String,
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    raw: Vec<u8>,
    /// The current line, trimmed.
    pub text: String,
    number: u64,
    pub end: RecordEnd,
}

impl<R: Read> LineReader<R> {
    pub fn new(name: &str, input: R) -> LineReader<R> {
        let input = BufReader::with_capacity(1 << 16, decoded(input));
        LineReader {
            name: name.into(),
            input,
            raw: Vec::new(),
            text: String::new(),
            number: 0,
            end: RecordEnd::default(),
        }
    }

    /// Moves to the next line that is not blank. A last line that was cut is left in
    /// `text`, but is no line.
    pub fn advance(&mut self, longest: u64) -> Result<bool> {
        loop {
            self.raw.clear();
            self.number += 1;
            let read = (&mut self.input).take(longest).read_until(b'\n', &mut self.raw)?;
            ensure!((read as u64) < longest, "the line is too long for a record");
            let has_line_feed = self.raw.ends_with(b"\n");
            if let Some((_, tool)) = COMPRESSORS
                .iter()
                .find(|(magic, _)| self.number == 1 && self.raw.starts_with(magic))
            {
                bail!(
                    "it is compressed with {tool}\n\
                     help: unpack it, or pass it as <({tool} -dc FILE)"
                );
            }
            let text = match str::from_utf8(&self.raw) {
                Ok(text) => text.into(),
                // A cut may fall within a character.
                Err(_) if !has_line_feed => String::from_utf8_lossy(&self.raw),
                Err(_) => bail!(ishitori_analysis::text::NOT_UTF8),
            };
            // Files that were joined may have a byte-order mark at the start of any line.
            text.trim_start_matches('\u{feff}').trim().clone_into(&mut self.text);
            if !has_line_feed {
                if serde_json::from_str::<IgnoredAny>(&self.text).is_err() {
                    self.end.cut = !self.text.is_empty();
                    return Ok(false);
                }
                self.end.unterminated = true;
            }
            self.end.length += read as u64;
            if !self.text.is_empty() {
                return Ok(true);
            }
        }
    }

    /// Passes over the next line if `read` recognises it among the buffered bytes and returns its
    /// length. This costs far less than `advance`.
    #[inline]
    pub fn skip_if(&mut self, read: impl FnOnce(&[u8]) -> Option<usize>) -> bool {
        let Some(length) = read(self.input.buffer()) else { return false };
        self.input.consume(length);
        self.number += 1;
        self.end.length += length as u64;
        true
    }

    pub fn place(&self) -> String {
        format!("{}, line {}", self.name, self.number)
    }
}
