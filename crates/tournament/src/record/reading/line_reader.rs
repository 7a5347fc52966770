//! Splits a record into lines, tolerating a truncated last line.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, bail, ensure};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use ishitori_analysis::progress::{Observer, Progress};
use serde::de::IgnoredAny;

/// The bytes that begin a compressed file, each with the tool that writes them.
const COMPRESSORS: [(&[u8], &str); 4] =
    [(b"\x1f\x8b", "gzip"), (b"\x28\xb5\x2f\xfd", "zstd"), (b"\xfd7zXZ", "xz"), (b"BZh", "bzip2")];

/// The state of the end of a record, which is needed to append to it.
#[derive(Clone, Copy, Default)]
pub struct RecordEnd {
    /// The length of the record as UTF-8, up to the end of the last whole line.
    pub length: u64,
    /// Whether the last whole line lacks its line feed.
    pub unterminated: bool,
    /// Whether a truncated line follows the last whole line.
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

    /// Moves to the next non-blank line, and returns whether there is one. A truncated last line is
    /// left in `text`, but does not count as a line.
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
                // Truncation may split a multi-byte character.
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

    /// Consumes the next line if `read` recognises it in the buffered bytes and returns its length.
    /// This is much cheaper than `advance`.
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

pub struct Tracked {
    file: File,
    progress: Progress,
}

impl Tracked {
    pub fn new(file: File, observer: Option<&dyn Observer>) -> Tracked {
        let length = file.metadata().map_or(0, |found| found.len());
        Tracked {
            file,
            progress: observer
                .map_or_else(Progress::hidden, |observer| observer.begin("reading", length)),
        }
    }
}

impl Read for Tracked {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.file.read(buffer).inspect(|&read| self.progress.advance(read as u64))
    }
}
