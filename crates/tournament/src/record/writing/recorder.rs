//! The record's file while a run writes it.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, anyhow};
use ishitori_runner::sys::files;
use ishitori_runner::sys::threads::lock;

use super::file_watch::FileWatch;

/// Appends whole lines, unbuffered, from any thread.
pub struct Recorder {
    watch: Mutex<FileWatch>,
    path: PathBuf,
    /// After a failure nothing more is written, so that a truncated line stays the last line.
    file: Mutex<Result<File, String>>,
}

impl Recorder {
    pub(super) fn new(path: PathBuf, file: File, watch: FileWatch) -> Recorder {
        Recorder { path, watch: Mutex::new(watch), file: Mutex::new(Ok(file)) }
    }

    pub fn append(&self, lines: &[u8]) -> Result<()> {
        let mut news = Vec::new();
        lock(&self.watch).log_written_files(&mut news);
        self.attempt(|file| file.write_all(lines).and_then(|()| file.write_all(&news)))
    }

    /// Writes the final lines and checks that all writes succeeded. Call after the bots have
    /// exited.
    pub fn finish(&self) -> Result<()> {
        let mut news = Vec::new();
        lock(&self.watch).log_written_files_at_end(&mut news);
        self.append(&news)?;
        self.attempt(|file| files::confirm_writes(file))
    }

    fn attempt(&self, action: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let mut file = lock(&self.file);
        if let Ok(Err(error)) = file.as_mut().map(action) {
            *file = Err(error.to_string());
        }
        file.as_ref().map(drop).map_err(|error| {
            anyhow!(
                "cannot write the record {}: {error}\n\
                 help: make room, then run the same command with --resume",
                self.path.display()
            )
        })
    }
}
