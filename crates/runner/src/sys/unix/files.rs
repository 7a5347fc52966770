//! Files, their locks and their permissions.

use std::fs::{self, File, Metadata, Permissions, TryLockError};
use std::io;
use std::os::fd::IntoRawFd;
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Checks that all writes so far were accepted, without the cost of `fsync`. A network file system
/// reports a full disk only when a descriptor is closed, and dropping a `File` would discard that
/// error.
pub fn confirm_writes(file: &File) -> io::Result<()> {
    let copy = file.try_clone()?.into_raw_fd();
    // SAFETY: the descriptor is ours alone, and is not used again.
    if unsafe { libc::close(copy) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Reads at an offset without moving the file's cursor, and returns how many bytes there were.
pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.read_at(buffer, offset)
}

/// A path that runs this very program, even once a new build has replaced its file.
pub fn own_program() -> io::Result<PathBuf> {
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() { Ok(link) } else { std::env::current_exe() }
}

pub fn is_executable(file: &Path) -> bool {
    file.metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
}

/// Creates a symbolic link to `original`.
pub fn link(original: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

pub fn owner_may_run(metadata: &Metadata) -> bool {
    metadata.permissions().mode() & 0o100 != 0
}

/// Creates or empties a file that only this user can open.
pub fn create_private(path: &Path, executable: bool) -> io::Result<File> {
    let mode = if executable { 0o700 } else { 0o600 };
    File::options().write(true).create(true).truncate(true).mode(mode).open(path)
}

pub fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.write_all_at(bytes, offset)
}

/// Gives this user full access to a folder, and other users none.
pub fn make_private(dir: &Path) -> io::Result<()> {
    fs::set_permissions(dir, Permissions::from_mode(0o700))
}

/// The inode number, which stays the same when a file is modified and changes when it is replaced.
pub fn identity(metadata: &Metadata) -> u64 {
    metadata.ino()
}

pub fn last_change(metadata: &Metadata) -> SystemTime {
    UNIX_EPOCH + Duration::new(metadata.ctime() as u64, metadata.ctime_nsec() as u32)
}

/// Takes an exclusive advisory lock without waiting. It lasts until the file is closed.
pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

/// Opens the file to lock in order to lock a folder. On Unix, that is the folder itself.
pub fn open_folder_lock(dir: &Path) -> io::Result<File> {
    File::open(dir)
}

/// Whether another program has a file open in a way that keeps it from being replaced.
pub fn is_in_use(_: &Path) -> bool {
    false
}

/// A name under which this system can store a file.
pub fn storable_name(name: &str) -> String {
    name.into()
}

/// The bytes that are free on the disk which holds a folder.
pub fn free_space(dir: &Path) -> io::Result<u64> {
    let disk = rustix::fs::statvfs(dir)?;
    Ok(disk.f_bavail.saturating_mul(disk.f_frsize))
}
