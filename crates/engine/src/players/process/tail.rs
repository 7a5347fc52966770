//! The end of a bot's standard error.

const BYTES: usize = 32 << 10;
const LINES: usize = 8;
/// A longer traceback loses its middle.
const TRACEBACK_LINES: usize = 80;
const LONGEST_LINE: usize = 500;

#[derive(Default)]
pub struct Tail(Vec<u8>);

impl Tail {
    pub fn add(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
        if self.0.len() > 2 * BYTES {
            self.0.drain(..self.0.len() - BYTES);
        }
    }

    /// All that is kept of it, which is then forgotten.
    pub fn take(&mut self) -> String {
        let bytes = std::mem::take(&mut self.0);
        let kept = &bytes[bytes.len().saturating_sub(BYTES)..];
        let cut = if bytes.len() >= BYTES { "[...]" } else { "" };
        format!("{cut}{}", String::from_utf8_lossy(kept).trim_end())
    }

    /// Its last few lines, and the whole of a traceback that reaches into them.
    pub fn text(&self) -> String {
        let text = String::from_utf8_lossy(&self.0);
        let lines: Vec<&str> = text.trim_end().trim_start_matches('\n').lines().collect();
        let is_frame = |line: &str| {
            line.starts_with([' ', '\t'])
                && ["File \"", "at "].iter().any(|start| line.trim_start().starts_with(start))
        };
        let mut start = lines.len().saturating_sub(LINES);
        for at in (0..lines.len()).rev().filter(|&at| is_frame(lines[at])) {
            if at + LINES >= start {
                // Above the frames stand the exception, and perhaps its thread.
                start = start.min(at.saturating_sub(2));
            }
        }
        let mut shown = lines[start..].to_vec();
        if shown.len() > TRACEBACK_LINES {
            shown.splice(TRACEBACK_LINES / 2..shown.len() - TRACEBACK_LINES / 2, ["[...]"]);
        }
        shown
            .iter()
            .map(|line| line.chars().take(LONGEST_LINE).collect())
            .collect::<Vec<String>>()
            .join("\n")
    }
}

/// Whether a runtime has reported the death of a thread.
pub fn shows_dead_thread(stderr: &str) -> bool {
    stderr.contains("Exception in thread") || stderr.contains("panicked at")
}
