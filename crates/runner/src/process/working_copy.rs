//! A copy of a bot's folder, which one of its processes runs in and may write to.
//!
//! The referee reads nothing back from a copy, and each process gets a fresh one. So no process
//! can mislead the referee, or leave a half-written file to the next.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::{fs, io};

use ishitori_analysis::asking::Fault;

use crate::listing::{MOST_FILES, is_hidden_or_generated};
use crate::sys::files;

// Limits on what is copied from a user's own folder, which may be of any size.
const LARGEST_COPY: u64 = 8 << 20;
const MOST_BYTES: u64 = 32 << 20;
const MOST_COPIES: usize = 500;

/// How much of a folder is copied. The rest is linked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CopyScope {
    /// All of it, as for a submission, whose size is limited.
    Whole,
    /// Small files, breadth first. The parent folder's entries are linked, so `../data` works.
    SmallFiles,
}

#[derive(Clone)]
pub struct WorkingCopy {
    original: PathBuf,
    copy: PathBuf,
}

impl WorkingCopy {
    /// Copies an absolute folder into a process's scratch folder. For a confined process, it leaves
    /// out all that is not `readable`.
    pub fn new(
        scratch: &Path,
        original: &Path,
        extent: CopyScope,
        readable: Option<&[PathBuf]>,
    ) -> io::Result<WorkingCopy> {
        let original: PathBuf = original.components().collect();
        let readable = readable.map(|all| Vec::from_iter(all.iter().flat_map(std::path::absolute)));
        let is_related =
            |path: &Path, other: &PathBuf| path.starts_with(other) || other.starts_with(path);
        let entries = |folder: &Path| {
            let all = fs::read_dir(folder).into_iter().flatten().flatten();
            Vec::from_iter(all.filter(|it| {
                readable
                    .as_ref()
                    .is_none_or(|all| all.iter().any(|other| is_related(&it.path(), other)))
            }))
        };
        let copy = scratch.join("above").join("submission");
        fs::create_dir_all(&copy)?;
        if let (CopyScope::SmallFiles, Some(above)) = (extent, original.parent()) {
            for entry in
                entries(above).iter().take(MOST_FILES).filter(|it| it.file_name() != "submission")
            {
                // Windows cannot link to a file on another drive.
                let _ = files::link(&entry.path(), &copy.with_file_name(entry.file_name()));
            }
        }

        let working_copy = WorkingCopy { original, copy };
        let (mut bytes, mut copies) = (0, 0);
        let mut waiting = VecDeque::from(entries(&working_copy.original));
        while let Some(entry) = waiting.pop_front() {
            let (path, found) = (entry.path(), entry.metadata()?);
            let target = working_copy.in_copy(&path);
            let fits = extent == CopyScope::Whole
                || copies < MOST_COPIES
                    && found.len() <= LARGEST_COPY.min(MOST_BYTES - bytes)
                    && !(found.is_dir() && is_hidden_or_generated(&path));
            if fits && found.is_dir() {
                fs::create_dir(target)?;
                waiting.extend(entries(&path));
            } else if fits && found.is_file() && extent == CopyScope::Whole {
                fs::copy(path, target)?;
            } else if fits && found.is_file() && fs::copy(&path, &target).is_ok() {
                bytes += found.len();
            } else if extent == CopyScope::SmallFiles {
                files::link(&path, &target).or_else(|_| fs::copy(&path, &target).map(drop))?;
            }
            copies += 1;
        }
        Ok(working_copy)
    }

    /// Where a file of the original folder is in the copy. Any other path stays as it is.
    pub fn in_copy(&self, path: &Path) -> PathBuf {
        moved(path, &self.original, &self.copy)
    }

    /// Maps a path in the copy back to the original folder.
    pub fn original_of(&self, file: &Path) -> PathBuf {
        moved(file, &self.copy, &self.original)
    }

    /// Makes a fault name the original files, which outlast the process.
    pub fn restore_paths(&self, fault: &mut Fault) {
        let copy = self.copy.to_string_lossy();
        let original = self.original.to_string_lossy();
        let hints = fault.hint.iter_mut().chain(&mut fault.student_hint);
        for text in [&mut fault.detail, &mut fault.stderr].into_iter().chain(hints) {
            *text = text.replace(&*copy, &original);
        }
    }
}

/// Where a path would be if the folder `from` were at `to`.
fn moved(path: &Path, from: &Path, to: &Path) -> PathBuf {
    match path.strip_prefix(from) {
        Ok(within) => to.components().chain(within.components()).collect(),
        Err(_) => path.into(),
    }
}
