//! Files.
#![allow(unsafe_code)]

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::IntoRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use sha2::{Digest, Sha256};

/// Tells whether all writes so far were accepted, without waiting for a local disk.
/// A network file system reports a full disk only when a descriptor is closed, and
/// dropping a `File` would discard that error.
pub fn confirm_writes(file: &File) -> io::Result<()> {
    let copy = file.try_clone()?.into_raw_fd();
    // SAFETY: the descriptor is ours alone, and is not used again.
    if unsafe { libc::close(copy) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// A path that runs this very program, even once a new build has replaced its file.
pub fn own_program() -> io::Result<PathBuf> {
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() { Ok(link) } else { std::env::current_exe() }
}

/// The programs of this name on the PATH.
pub fn on_path(name: &OsStr) -> Vec<PathBuf> {
    which::which_all_global(name).into_iter().flatten().collect()
}

/// Up to `most` bytes of a regular file. A pipe or a device might never end.
pub fn start_of(path: &Path, most: u64) -> Option<Vec<u8>> {
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    let mut start = Vec::new();
    file.take(most).read_to_end(&mut start).ok()?;
    Some(start)
}

pub fn is_executable(file: &Path) -> bool {
    file.metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
}

/// Makes `link` stand for `original`.
pub fn link(original: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

/// A moment, against which the changes of files can be dated.
#[derive(Clone, Copy)]
pub struct Moment(SystemTime);

impl Moment {
    pub fn now() -> Moment {
        Moment(SystemTime::now())
    }

    /// The present moment, once every further change will be dated after it. The kernel dates
    /// changes by a clock that may be 10 ms behind.
    pub fn before_all_further_changes() -> Moment {
        let moment = Moment::now();
        std::thread::sleep(Duration::from_millis(11));
        moment
    }

    /// Whether a file has been made or changed since. A date in the future does not count: it
    /// comes from a file server whose clock is ahead.
    pub fn precedes_change_of(self, file: &Path) -> bool {
        let Ok(found) = file.metadata() else { return false };
        let changed = UNIX_EPOCH + Duration::new(found.ctime() as u64, found.ctime_nsec() as u32);
        (self.0..=SystemTime::now()).contains(&changed)
    }
}

/// The SHA-256 of a regular file, if it can be read.
pub fn hash_of(file: &Path) -> Option<String> {
    file.is_file().then(|| hash(&[file]).ok())?
}

/// The SHA-256 of some files, one after another.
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

/// What changes when a file does, and is quick to read.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Stamp {
    inode: u64,
    length: u64,
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(file: &Path) -> Option<Stamp> {
        let found = file.metadata().ok()?;
        Some(Stamp {
            inode: found.ino(),
            length: found.len(),
            changed: (found.ctime(), found.ctime_nsec()),
        })
    }

    /// Whether the file was not replaced between the two, though it may have been written to.
    pub fn is_same_file(&self, other: &Stamp) -> bool {
        self.inode == other.inode
    }
}

/// The folder that a variable names, or else one within the user's home.
pub fn home_or(variable: &str, within_home: &str) -> Option<PathBuf> {
    let named = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    named.or_else(|| Some(std::env::home_dir()?.join(within_home)))
}
