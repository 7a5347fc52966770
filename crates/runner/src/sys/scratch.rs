//! Private folders, which are removed when the referee is done with them or exits.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use super::os::files::make_private;
use super::threads::lock;

/// All live scratch folders. They are tracked here since the referee exits without running
/// destructors.
static ALL: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The prefix of every scratch folder's name.
pub const PREFIX: &str = "ishitori-";

/// A private folder. Dropping it removes it.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        Scratch::within(&std::env::temp_dir())
    }

    pub fn within(parent: &Path) -> io::Result<Scratch> {
        let mut all = lock(&ALL);
        let made = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        make_private(made.path())?;
        let path = dunce::canonicalize(made.keep())?;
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
        // Windows keeps a folder for a moment after its last process has ended.
        lock(&ALL).retain(|path| *path != self.0 || path.exists());
    }
}

/// Removes every scratch folder, as the referee exits.
pub fn remove_all_scratch() {
    lock(&ALL).drain(..).for_each(|path| remove(&path));
}

/// Removes a folder, whatever permissions its user has left on it.
pub fn remove(dir: &Path) {
    if fs::remove_dir_all(dir).is_ok() {
        return;
    }
    let mut locked = vec![dir.to_owned()];
    while let Some(dir) = locked.pop() {
        let _ = make_private(&dir);
        let entries = fs::read_dir(dir).into_iter().flatten().flatten();
        locked.extend(
            entries
                .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
                .map(|entry| entry.path()),
        );
    }
    let _ = fs::remove_dir_all(dir);
}
