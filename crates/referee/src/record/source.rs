//! Cutting a record into lines, in any encoding, up to wherever it was cut off.

use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Result, ensure};
use serde::de::IgnoredAny;

use crate::encoding::Encoding;

/// How a record that was read to its end can be continued.
#[derive(Clone, Copy, Default)]
pub struct Tail {
    pub encoding: Encoding,
    /// The bytes up to the end of the last whole line.
    pub length: u64,
    /// Whether that line lacks its line feed.
    pub unterminated: bool,
    /// Whether a line that was cut short follows.
    pub cut: bool,
}

pub struct Source<R> {
    pub name: String,
    input: BufReader<R>,
    raw: Vec<u8>,
    /// The current line, trimmed.
    pub text: String,
    number: u64,
    pub tail: Tail,
}

impl<R: Read> Source<R> {
    pub fn new(name: &str, input: R) -> io::Result<Source<R>> {
        let mut input = BufReader::with_capacity(1 << 16, input);
        let tail = Tail { encoding: Encoding::detect(input.fill_buf()?).0, ..Tail::default() };
        Ok(Source {
            name: name.into(),
            input,
            raw: Vec::new(),
            text: String::new(),
            number: 0,
            tail,
        })
    }

    /// Moves to the next line that is not blank. A last line that was cut is left in
    /// `text`, but is no line.
    pub fn advance(&mut self, longest: u64) -> Result<bool> {
        let newline = self.tail.encoding.newline();
        loop {
            self.raw.clear();
            self.number += 1;
            let mut input = (&mut self.input).take(longest);
            let ended =
                |raw: &[u8]| raw.ends_with(newline) && raw.len().is_multiple_of(newline.len());
            while !ended(&self.raw)
                && input.read_until(newline[newline.len() - 1], &mut self.raw)? > 0
            {}
            ensure!(input.limit() > 0, "the line is too long for a record");
            self.text.clear();
            self.text += self.tail.encoding.decode(&self.raw).trim_start_matches('\u{feff}').trim();
            if !ended(&self.raw) {
                let whole = self.raw.len().is_multiple_of(newline.len())
                    && serde_json::from_str::<IgnoredAny>(&self.text).is_ok();
                if !whole {
                    self.tail.cut = !self.text.is_empty();
                    return Ok(false);
                }
                self.tail.unterminated = true;
            }
            self.tail.length += self.raw.len() as u64;
            if !self.text.is_empty() {
                return Ok(true);
            }
        }
    }

    pub fn place(&self) -> String {
        format!("{}, line {}", self.name, self.number)
    }
}
