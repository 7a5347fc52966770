//! The folders that confined programs may write to.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use walkdir::WalkDir;

use crate::os::threads::lock;

/// So that even empty files cannot be made without bound.
const SMALLEST_FILE: u64 = 16 << 10;

/// Those that exist. The referee exits without dropping anything.
static ALL: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A private folder. Dropping it removes it.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        Scratch::within(&std::env::temp_dir())
    }

    pub fn within(parent: &Path) -> io::Result<Scratch> {
        let mut all = lock(&ALL);
        let made = tempfile::Builder::new()
            .prefix("ishitori-")
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(parent)?;
        let path = made.keep().canonicalize()?;
        all.push(path.clone());
        Ok(Scratch(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.0);
        lock(&ALL).retain(|path| *path != self.0);
    }
}

pub fn remove_all_scratch() {
    lock(&ALL).drain(..).for_each(|path| remove(&path));
}

/// Removes a folder, whatever permissions its user has left on it.
pub(super) fn remove(dir: &Path) {
    let mut locked = Vec::from_iter(fs::remove_dir_all(dir).err().map(|_| dir.to_owned()));
    while let Some(dir) = locked.pop() {
        let _ = fs::set_permissions(&dir, Permissions::from_mode(0o700));
        let entries = fs::read_dir(dir).into_iter().flatten().flatten();
        locked.extend(
            entries
                .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
                .map(|entry| entry.path()),
        );
    }
    let _ = fs::remove_dir_all(dir);
}

pub(super) fn bytes(file: &fs::Metadata) -> u64 {
    (file.blocks() * 512).max(SMALLEST_FILE)
}

/// What a folder holds, counted no further than `most`. What cannot be seen counts as too much.
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub(super) fn usage(dir: &Path, most: u64) -> u64 {
    let mut total = 0;
    for found in WalkDir::new(dir).into_iter().map(|entry| entry?.metadata()) {
        total += match found {
            Ok(file) => bytes(&file),
            Err(error)
                if error.io_error().is_some_and(|error| {
                    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
                }) =>
            {
                0
            }
            Err(_) => most + 1,
        };
        if total > most {
            break;
        }
    }
    total
}
