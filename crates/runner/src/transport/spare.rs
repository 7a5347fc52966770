//! A second process that costs almost nothing to start.
//!
//! Grading asks each bot again in a fresh process, and starting an interpreter takes longer than all
//! the moves of most bots. So a Python host can fork a spare before it loads the bot. An empty batch
//! wakes the spare, which then completes a handshake of its own on the same channel.
//!
//! A spare shares its parent's folder, locks and memory limit, and cannot read `/proc/self` in the
//! sandbox. So it is woken only if the parent has changed no file and had no fault. It can only
//! confirm the parent's answers: after a fault or a disagreement, the bot is examined again without it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use ishitori_analysis::asking::{Startup, Stop};
use walkdir::WalkDir;

use super::link::Link;
use crate::process::Watchdog;
use crate::sys::files::Stamp;

const EMPTY_BATCH: [u32; 3] = [0; 3];

/// The caller should examine the bot again, with no spare.
#[derive(Debug, thiserror::Error)]
#[error("a bot played otherwise in its spare process")]
pub struct SpareFailed;

/// The paths within a folder, with a stamp of each file.
#[derive(PartialEq, Eq)]
pub struct FolderState(Vec<(PathBuf, Option<Stamp>)>);

impl FolderState {
    pub fn of(folder: &Path) -> FolderState {
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
        FolderState(Vec::from_iter(entries.map(|entry| {
            let stamp = entry.file_type().is_file().then(|| Stamp::of(entry.path())).flatten();
            (entry.into_path(), stamp)
        })))
    }
}

pub enum Spare {
    Absent,
    Waiting {
        /// The parent's scratch folder, as it was before the bot was loaded.
        scratch: FolderState,
        /// The line that has told the parent what to call.
        order: Vec<u8>,
        /// How long the spare may take to load, before a new process is started instead.
        patience: Duration,
    },
    Playing,
}

impl Spare {
    /// Lets a waiting spare take over, and returns whether it did. If not, the process must be stopped.
    pub fn wake(&mut self, link: &mut Link) -> Result<bool> {
        let (scratch, order, patience) = match std::mem::replace(self, Spare::Absent) {
            Spare::Waiting { scratch, order, patience } => (scratch, order, patience),
            // A third process is needed only if the first two have disagreed.
            Spare::Playing => return Err(SpareFailed.into()),
            Spare::Absent => return Ok(false),
        };
        if link.process.scratch().is_none_or(|folder| FolderState::of(folder) != scratch) {
            return Ok(false);
        }
        let state = link.process.state.clone();
        let mut watchdog = Watchdog::new(patience, &state);
        for message in [bytemuck::cast_slice(&EMPTY_BATCH), &order[..]] {
            match link.greet(message, &mut watchdog, None).map(|reply| reply.startup) {
                Ok(Startup::Ready(_)) => {}
                Ok(_) | Err(Stop::Fault(_)) => return Ok(false),
                Err(Stop::Halt(error)) => return Err(error),
            }
        }
        link.skip_startup_output()?;
        *self = Spare::Playing;
        Ok(true)
    }

    pub fn note_fault(&mut self) -> Result<(), SpareFailed> {
        match std::mem::replace(self, Spare::Absent) {
            Spare::Playing => Err(SpareFailed),
            Spare::Absent | Spare::Waiting { .. } => Ok(()),
        }
    }
}
