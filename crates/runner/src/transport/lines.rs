//! Cutting a bot's output into lines of bounded length.

use std::io;

use ishitori_analysis::asking::{Fault, FaultKind};

use crate::sys::pipes::Pipes;

const LONGEST: usize = 64 << 10;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

#[derive(Default)]
pub struct Lines {
    buffer: Vec<u8>,
    /// Where the lines not yet taken begin.
    start: usize,
}

impl Lines {
    /// Reads some of the available output, and returns the byte count. `None` at end of file.
    pub fn fill(&mut self, pipes: &mut Pipes) -> io::Result<Option<usize>> {
        self.buffer.drain(..self.start);
        self.start = 0;
        let before = self.buffer.len();
        if !pipes.read(&mut self.buffer)? {
            self.buffer.push(b'\n');
            return Ok(None);
        }
        Ok(Some(self.buffer.len() - before))
    }

    /// The next whole line that is not blank, trimmed.
    pub fn next(&mut self) -> Result<Option<&[u8]>, Fault> {
        loop {
            let rest = &self.buffer[self.start..];
            let end = memchr::memchr(b'\n', rest);
            if end.unwrap_or(rest.len()) > LONGEST {
                let fault =
                    Fault::new(FaultKind::Garbled, "it wrote a line past the limit of 64 KiB");
                return Err(fault.hint("write one short line for each answer"));
            }
            let Some(end) = end else { return Ok(None) };
            self.start += end + 1;
            let line =
                rest[..end].strip_prefix(BYTE_ORDER_MARK).unwrap_or(&rest[..end]).trim_ascii();
            if !line.is_empty() {
                return Ok(Some(line));
            }
        }
    }

    /// The trailing partial line, which has no newline yet. It may be empty.
    pub fn unfinished(&self) -> &[u8] {
        self.buffer[self.start..].trim_ascii()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::transport::{handshake, messages};

    proptest! {
        #![proptest_config(ishitori_testing::seeded())]

        #[test]
        fn no_output_of_a_bot_panics_or_hangs(
            buffer in ishitori_testing::damaged(
                b"\xef\xbb\xbf{\"ready\":true}\r\n\n{\"id\":1,\"heap\":0,\"take\":1}\n{\"take\":-2e9,\"id\":2}\n"
            ),
        ) {
            let ends = buffer.iter().filter(|&&byte| byte == b'\n').count();
            let (mut lines, mut taken) = (Lines { buffer, start: 0 }, 0);
            while let Ok(Some(line)) = lines.next() {
                taken += 1;
                prop_assert!(taken <= ends);
                let faults = [handshake::read(line).err(), messages::read_answer(line, 1, true).err()];
                prop_assert!(faults.iter().flatten().all(|fault| fault.hint.is_some()));
            }
        }
    }
}
