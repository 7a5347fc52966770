//! A bot's standard error: its last lines in memory, and all of it in a log file.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result};
use ishitori_analysis::text;
use sha2::{Digest, Sha256};

use crate::context::LogFolder;
use crate::sys::files;
use crate::sys::threads::lock;

const BYTES: usize = 32 << 10;
const LINES: usize = 8;
/// A longer traceback loses its middle.
const TRACEBACK_LINES: usize = 80;
const LONGEST_LINE: usize = 500;

#[derive(Default)]
pub struct Tail {
    bytes: Vec<u8>,
    /// How many of the last bytes may have been printed during the current move.
    of_latest_move: usize,
    /// How many bytes have arrived since the last poll for answers.
    since_poll: usize,
}

impl Tail {
    pub fn add(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        self.of_latest_move += bytes.len();
        self.since_poll += bytes.len();
        if self.bytes.len() > 2 * BYTES {
            self.bytes.drain(..self.bytes.len() - BYTES);
        }
    }

    /// Records a poll for answers: whether it brought any, and whether the batch is now complete.
    pub fn note_poll(&mut self, has_answered: bool, is_done: bool) {
        if is_done {
            self.of_latest_move = 0;
        } else if has_answered {
            // Output from before the previous poll belongs to a move that has since been answered.
            self.of_latest_move = self.since_poll;
        }
        self.since_poll = 0;
    }

    /// Returns the buffered text, and clears the buffer.
    pub fn take(&mut self) -> String {
        let bytes = std::mem::take(&mut self.bytes);
        let kept = &bytes[bytes.len().saturating_sub(BYTES)..];
        let cut = if bytes.len() >= BYTES { "[...]" } else { "" };
        format!("{cut}{}", String::from_utf8_lossy(kept).trim_end().replace("\r\n", "\n"))
    }

    /// The last few lines, extended back to the start of a traceback that overlaps them.
    pub fn text(&self) -> String {
        Tail::last_lines(&self.bytes)
    }

    /// Like `text`, but without what was printed at start-up or during earlier moves.
    pub fn text_of_latest_move(&self) -> String {
        Tail::last_lines(&self.bytes[self.bytes.len().saturating_sub(self.of_latest_move)..])
    }

    fn last_lines(bytes: &[u8]) -> String {
        let text = String::from_utf8_lossy(bytes);
        let lines: Vec<&str> = text.trim_end().trim_start_matches('\n').lines().collect();
        let is_frame = |line: &str| {
            line.starts_with([' ', '\t'])
                && ["File \"", "at "].iter().any(|start| line.trim_start().starts_with(start))
        };
        let mut start = lines.len().saturating_sub(LINES);
        for at in (0..lines.len()).rev().filter(|&at| is_frame(lines[at])) {
            if at + LINES >= start {
                // Keep the two lines above the frames: the exception, and perhaps its thread.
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

const LOG_CAP: u64 = 1 << 20;
const LOG_CUT: &[u8] = b"\n[cut by the referee at 1 MiB]\n";

/// A bot's log file. It is reopened for each write, to avoid holding a file descriptor.
pub struct Log {
    path: PathBuf,
    length: Mutex<u64>,
}

impl Log {
    pub fn open(bot: &str, LogFolder { dir, append }: &LogFolder) -> Result<Log> {
        let path = dir.join(file_name(bot));
        fs::create_dir_all(dir)
            .and_then(|()| File::options().create(true).write(true).truncate(!append).open(&path))
            .and_then(|file| file.metadata())
            .with_context(|| format!("--bot-logs: cannot write {}", path.display()))
            .map(|metadata| Log { path, length: Mutex::new(metadata.len()) })
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let Log { path, length } = self;
        let mut length = lock(length);
        let Some(room) = (LOG_CAP - LOG_CUT.len() as u64).checked_sub(*length) else {
            return Ok(());
        };
        let kept = match bytes.split_at_checked(room as usize) {
            Some((fits, [_, ..])) => &[fits, LOG_CUT].concat(),
            _ => bytes,
        };
        *length += kept.len() as u64;
        let written =
            File::options().append(true).open(path).and_then(|mut log| log.write_all(kept));
        written.with_context(|| format!("--bot-logs: cannot write {}", path.display()))
    }
}

/// The name of a bot's log file, escaped so that it is unique and has no path separators.
fn file_name(bot: &str) -> String {
    let mut name = String::new();
    for c in bot.chars() {
        if name.len() > 180 {
            name += &format!("~{}", text::hex(&Sha256::digest(bot)[..8]));
            break;
        } else if c.is_alphanumeric() || c == '_' || (!name.is_empty() && "-.".contains(c)) {
            name.push(c);
        } else {
            name.extend(c.to_string().bytes().map(|byte| format!("%{byte:02X}")));
        }
    }
    files::storable_name(&(name + ".log"))
}
