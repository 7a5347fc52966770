//! The record's file while a run writes it.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, bail};
use rustix::fs::{FlockOperation, flock};
use rustix::io::Errno;

use super::source::Tail;
use super::{Merged, Reader, lines, require_same_plan};
use crate::encoding::Encoding;
use crate::os::files;
use crate::output;
use crate::plan::{Plan, Shard};
use crate::sync::lock;

/// Where a run is to be recorded. Nothing there has been changed yet.
pub struct Destination {
    path: PathBuf,
    /// The file to resume, locked.
    file: Option<File>,
    /// What it holds, unless it ends within its header.
    earlier: Option<(Merged, Tail)>,
}

impl Destination {
    /// Refuses an existing file, unless it is to be resumed; then locks and reads it.
    pub fn claim(path: &Path, resume: bool, keep_samples: bool) -> Result<Destination> {
        let mut destination = Destination { path: path.into(), file: None, earlier: None };
        if path.symlink_metadata().is_err() {
            return Ok(destination);
        } else if !resume {
            bail!(
                "{} exists, and a record is never overwritten\n\
                 help: continue it with --resume, or choose another file",
                path.display()
            );
        } else if !path.is_file() {
            bail!("{} is not a file, so it cannot be resumed", path.display());
        }
        let file = open_locked(path, false)?;
        if let Some(mut reader) = Reader::begin(&path.display().to_string(), &file)? {
            let mut merged = Merged::new(&reader.plan, keep_samples);
            merged.absorb(&mut reader)?;
            destination.earlier = Some((merged, reader.tail()));
        }
        destination.file = Some(file);
        Ok(destination)
    }

    /// The seed of the run that is being resumed.
    pub fn seed(&self) -> Option<u64> {
        self.earlier.as_ref().map(|(merged, _)| merged.plan.seed)
    }

    /// Readies the file for the plan's games, and gives those that it holds already.
    pub fn begin(self, plan: &Plan, shard: Option<Shard>) -> Result<(Recorder, Option<Merged>)> {
        let Destination { path, file, earlier } = self;
        let mut start = Vec::new();
        match &earlier {
            Some((merged, tail)) => {
                let complaint =
                    format!("cannot resume {}, since the plan has changed", path.display());
                require_same_plan(&merged.plan, plan, &complaint)?;
                start.extend(tail.unterminated.then_some(b'\n'));
            }
            None => lines::write_header(&mut start, plan, shard),
        }
        let (merged, tail) = earlier.unzip();
        let Tail { encoding, length, .. } = tail.unwrap_or_default();
        let file = file.map_or_else(|| open_locked(&path, true), Ok)?;
        // Cutting a file, even an empty one, has ext4 wait for the disk when it is closed.
        if file.metadata()?.len() > length {
            file.set_len(length)
                .with_context(|| format!("cannot write the record {}", path.display()))?;
        }
        let recorder = Recorder { path, encoding, file: Mutex::new(Ok(file)) };
        recorder.append(&start)?;
        Ok((recorder, merged))
    }
}

fn open_locked(path: &Path, new: bool) -> Result<File> {
    let file = File::options().read(true).append(true).create_new(new).open(path);
    let file = file.with_context(|| format!("cannot open the record {}", path.display()))?;
    match flock(&file, FlockOperation::NonBlockingLockExclusive) {
        Ok(()) => {}
        Err(Errno::WOULDBLOCK) => bail!(
            "another run is writing {}\nhelp: wait for it to end, or choose another file",
            path.display()
        ),
        // Some cluster file systems have no locks, and shards are played there.
        Err(error) => output::warn(&format!("cannot lock {}: {error}", path.display())),
    }
    Ok(file)
}

/// Appends whole lines, unbuffered, from any thread.
pub struct Recorder {
    path: PathBuf,
    encoding: Encoding,
    /// After a failure nothing more is written, so that a cut line stays the last.
    file: Mutex<Result<File, String>>,
}

impl Recorder {
    pub fn append(&self, lines: &[u8]) -> Result<()> {
        let bytes = self.encoding.encode(lines);
        self.attempt(|file| file.write_all(&bytes))
    }

    pub fn finish(&self) -> Result<()> {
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
