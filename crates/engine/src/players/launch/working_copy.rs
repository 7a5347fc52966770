//! A copy of a bot's folder, which one of its processes runs in and may write to.
//!
//! The referee reads nothing back from a copy, and each process gets a fresh one. So no process
//! can mislead the referee, or leave a half-written file to the next.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use ishitori_analysis::asking::Fault;
use walkdir::WalkDir;

use super::recipe::Launch;

#[derive(Clone)]
pub struct WorkingCopy {
    original: PathBuf,
    copy: PathBuf,
}

impl WorkingCopy {
    /// The place for a copy of an absolute folder, in a process's scratch folder.
    pub(super) fn within(scratch: &Path, original: &Path) -> WorkingCopy {
        WorkingCopy { original: original.components().collect(), copy: scratch.join("submission") }
    }

    /// Copies the folders and the regular files.
    pub(super) fn fill(&self) -> io::Result<()> {
        for entry in WalkDir::new(&self.original) {
            let entry = entry?;
            let copy = self.in_copy(entry.path());
            if entry.file_type().is_dir() {
                fs::create_dir(copy)?;
            } else if entry.file_type().is_file() {
                fs::copy(entry.path(), copy)?;
            }
        }
        Ok(())
    }

    /// The launch, with its folder and the files that it names in the copy. Its program stays
    /// where it is, since the system may refuse to run a file that has just been written.
    pub(super) fn redirect(&self, launch: &Launch) -> Launch {
        let argument = |word: &OsString| self.in_copy(word.as_ref()).into_os_string();
        Launch {
            program: launch.program_file().unwrap_or(launch.program.clone()),
            arguments: launch.arguments.iter().map(argument).collect(),
            dir: self.in_copy(&launch.dir),
            ..launch.clone()
        }
    }

    fn in_copy(&self, path: &Path) -> PathBuf {
        moved(path, &self.original, &self.copy)
    }

    /// The file that one of the copy's was made from.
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
