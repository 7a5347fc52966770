//! Files: their contents, hashes, locks and permissions.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use sha2::{Digest, Sha256};

pub use super::os::files::{
    confirm_writes, create_private, free_space, is_executable, is_in_use, link, open_folder_lock,
    own_program, owner_may_run, read_at, storable_name, try_lock, write_at,
};
use super::os::files::{identity, last_change};

/// The programs of this name on the PATH.
pub fn on_path(name: &OsStr) -> Vec<PathBuf> {
    which::which_all_global(name).into_iter().flatten().collect()
}

/// The first `most` bytes of a regular file. Pipes and devices, which might never end, give `None`.
pub fn start_of(path: &Path, most: u64) -> Option<Vec<u8>> {
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    let mut start = Vec::new();
    file.take(most).read_to_end(&mut start).ok()?;
    Some(start)
}

/// A point in time, for testing whether a file has changed since.
#[derive(Clone, Copy)]
pub struct Moment(SystemTime);

impl Moment {
    pub fn now() -> Moment {
        Moment(SystemTime::now())
    }

    /// Returns the current time, after sleeping until any later change is sure to get a later
    /// timestamp. The kernel's clock for file timestamps may be 16 ms behind.
    pub fn before_all_further_changes() -> Moment {
        let moment = Moment::now();
        std::thread::sleep(Duration::from_millis(17));
        moment
    }

    /// Whether a file has been made or changed since. A date in the future does not count: it
    /// comes from a file server whose clock is ahead.
    pub fn precedes_change_of(self, file: &Path) -> bool {
        let Ok(found) = file.metadata() else { return false };
        (self.0..=SystemTime::now()).contains(&last_change(&found))
    }
}

/// The SHA-256 of a regular file, if it can be read.
pub fn hash_of(file: &Path) -> Option<String> {
    file.is_file().then(|| hash(&[file]).ok())?
}

/// The SHA-256 of the concatenation of `files`.
pub fn hash(files: &[impl AsRef<Path>]) -> io::Result<String> {
    let mut hash = Sha256::new();
    let mut block = vec![0; 1 << 16];
    for file in files {
        let mut file = File::open(file)?;
        while let read @ 1.. = file.read(&mut block)? {
            hash.update(&block[..read]);
        }
    }
    Ok(ishitori_analysis::text::hex(&hash.finalize()))
}

/// File metadata that is cheap to read and changes whenever the file does.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Stamp {
    identity: u64,
    length: u64,
    changed: SystemTime,
}

impl Stamp {
    pub fn of(file: &Path) -> Option<Stamp> {
        let found = file.metadata().ok()?;
        Some(Stamp {
            identity: identity(&found),
            length: found.len(),
            changed: last_change(&found),
        })
    }

    /// Whether both stamps are of the same file, which may have been modified but not replaced.
    pub fn is_same_file(&self, other: &Stamp) -> bool {
        self.identity == other.identity
    }
}

/// The folder that an environment variable names, or else `within_home` in the user's home.
pub fn home_or(variable: &str, within_home: &str) -> Option<PathBuf> {
    let named = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    named.or_else(|| Some(std::env::home_dir()?.join(within_home)))
}

/// Whether a mode, as an archive stores it, lets the file's owner run it.
pub fn is_executable_mode(mode: u32) -> bool {
    mode & 0o100 != 0
}
