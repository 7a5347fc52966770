//! Noticing that a bot's code changes during a run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::spec::is_library_file;
use crate::sys::files::{self, Stamp};

/// The metadata and hash of each code file, as first seen.
#[derive(Default)]
pub struct CodeWatch(BTreeMap<PathBuf, FileSnapshot>);

struct FileSnapshot {
    stamp: Option<Stamp>,
    hash: Option<String>,
}

impl CodeWatch {
    pub fn add(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        for file in files {
            self.0.entry(file).or_insert_with_key(|file| FileSnapshot {
                stamp: Stamp::of(file),
                hash: files::hash_of(file),
            });
        }
    }

    pub fn changed_file(&self) -> Option<&Path> {
        self.0.iter().find(|(file, first)| first.differs_from(file)).map(|(file, _)| file.as_path())
    }

    /// A library that was overwritten in place, which affects the processes that have loaded it.
    pub fn patched_library(&self) -> Option<&Path> {
        let (file, first) = self.0.iter().find(|(file, _)| is_library_file(file))?;
        let is_in_place = Stamp::of(file)?.is_same_file(first.stamp.as_ref()?);
        (is_in_place && first.differs_from(file)).then_some(file)
    }
}

impl FileSnapshot {
    fn differs_from(&self, file: &Path) -> bool {
        Stamp::of(file) != self.stamp && files::hash_of(file) != self.hash
    }
}
