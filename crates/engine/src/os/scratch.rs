//! Private folders, which are removed when the referee is done with them or exits.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::os::threads::lock;

/// The scratch folders that exist. They are listed since the referee exits without dropping
/// anything.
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

/// Removes every scratch folder, as the referee exits.
pub fn remove_all_scratch() {
    lock(&ALL).drain(..).for_each(|path| remove(&path));
}

/// Removes a folder, whatever permissions its user has left on it.
pub(super) fn remove(dir: &Path) {
    if fs::remove_dir_all(dir).is_ok() {
        return;
    }
    let mut locked = vec![dir.to_owned()];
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
