//! Enforces a confined program's disk and memory limits.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::{fs, io};

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use rustix::process::Pid;
use walkdir::WalkDir;

use super::tasks;
use crate::sandbox::confinement::Confinement;
use crate::sys::usage::MemoryWatch;

/// The minimum size charged for a file, so that the number of empty files is bounded too.
const SMALLEST_FILE: u64 = 16 << 10;

pub struct Limits<'a> {
    scratch: &'a Path,
    disk: u64,
    memory: Option<MemoryWatch>,
}

impl Limits<'_> {
    pub fn of(confinement: &Confinement) -> Limits<'_> {
        // The referee enforces the exact memory limit, but only while it waits for that bot. Twice
        // the limit is a backstop for the rest of the time.
        let memory = confinement.memory.map(|most| MemoryWatch::new(most.saturating_mul(2)));
        Limits { scratch: confinement.scratch.as_ref(), disk: confinement.disk, memory }
    }

    /// Fails if the program has exceeded a limit, and says which.
    pub fn check(&mut self) -> Result<()> {
        let processes = tasks::processes();
        let on_disk = folder_size(self.scratch, self.disk) + deleted_files_size(&processes);
        ensure!(on_disk <= self.disk, "its files took more than {}", ByteSize(self.disk));
        if let Some(memory) = &mut self.memory {
            ensure!(!memory.is_exceeded(|| processes), "it used more memory than it may");
        }
        Ok(())
    }
}

/// A folder's disk usage, counted until it exceeds `most`. An unreadable entry counts as too much.
fn folder_size(folder: &Path, most: u64) -> u64 {
    let mut total = 0;
    for found in WalkDir::new(folder).into_iter().map(|entry| entry?.metadata()) {
        total += match found {
            Ok(file) => file_size(&file),
            Err(error) if error.io_error().is_some_and(has_vanished) => 0,
            Err(_) => most + 1,
        };
        if total > most {
            break;
        }
    }
    total
}

fn has_vanished(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// The size of the files that have been deleted, but that some processes hold open.
fn deleted_files_size(processes: &[Pid]) -> u64 {
    let descriptors = processes
        .iter()
        .flat_map(|process| fs::read_dir(format!("/proc/{}/fd", process.as_raw_nonzero())));
    let files = descriptors.flatten().flatten().flat_map(|entry| fs::metadata(entry.path()));
    let size_by_inode: BTreeMap<u64, u64> = files
        .filter(|file| file.is_file() && file.nlink() == 0)
        .map(|file| (file.ino(), file_size(&file)))
        .collect();
    size_by_inode.values().sum()
}

fn file_size(file: &fs::Metadata) -> u64 {
    (file.blocks() * 512).max(SMALLEST_FILE)
}
