//! The record's file while a run writes it.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, anyhow};

use super::write_watch::WriteWatch;
use crate::os::files;
use crate::os::threads::lock;
use crate::record::format::write_written;

/// Appends whole lines, unbuffered, from any thread.
pub struct Recorder {
    watch: Mutex<WriteWatch>,
    path: PathBuf,
    /// After a failure nothing more is written, so that a cut line stays the last.
    file: Mutex<Result<File, String>>,
}

impl Recorder {
    /// Call it once the bots have started.
    pub(super) fn new(path: PathBuf, file: File, mut watch: WriteWatch) -> Recorder {
        watch.look_for_new_files();
        Recorder { path, watch: Mutex::new(watch), file: Mutex::new(Ok(file)) }
    }

    pub fn append(&self, lines: &[u8]) -> Result<()> {
        let mut written = Vec::new();
        for (bot, file) in lock(&self.watch).take_written() {
            write_written(&mut written, bot, file);
        }
        self.attempt(|file| file.write_all(lines).and_then(|()| file.write_all(&written)))
    }

    /// Call it once the bots have ended.
    pub fn finish(&self) -> Result<()> {
        lock(&self.watch).look_for_new_files();
        self.append(&[])?;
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
