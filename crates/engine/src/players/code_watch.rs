//! Noticing that a bot's code changes during a run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::launch::is_library_file;
use crate::os::files::{self, Stamp};

/// Files of code, as each was when it was first seen.
#[derive(Default)]
pub struct CodeWatch(BTreeMap<PathBuf, FirstSight>);

struct FirstSight {
    stamp: Option<Stamp>,
    hash: Option<String>,
}

impl CodeWatch {
    pub fn add(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        for file in files {
            self.0.entry(file).or_insert_with_key(|file| FirstSight {
                stamp: Stamp::of(file),
                hash: files::hash_of(file),
            });
        }
    }

    pub fn changed_file(&self) -> Option<&Path> {
        self.0.iter().find(|(file, first)| first.differs_from(file)).map(|(file, _)| file.as_path())
    }

    /// A library that was written over in place, which changes the processes that have loaded it.
    pub fn patched_library(&self) -> Option<&Path> {
        let (file, first) = self.0.iter().find(|(file, _)| is_library_file(file))?;
        let is_in_place = Stamp::of(file)?.is_same_file(first.stamp.as_ref()?);
        (is_in_place && first.differs_from(file)).then_some(file)
    }
}

impl FirstSight {
    fn differs_from(&self, file: &Path) -> bool {
        Stamp::of(file) != self.stamp && files::hash_of(file) != self.hash
    }
}
