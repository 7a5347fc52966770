//! Files and their locks. On Windows a user's temporary folder is private, so there are no
//! permissions to set.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Seek, Write};
use std::os::windows::fs::{FileExt, MetadataExt, OpenOptionsExt};
use std::os::windows::io::AsRawHandle;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use ishitori_analysis::text::names;
use windows_sys::Win32::Foundation::{ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::{DELETE, FILE_FLAG_DELETE_ON_CLOSE, LockFile};

/// Does nothing: Windows reports a failed write at once.
pub fn confirm_writes(_: &File) -> io::Result<()> {
    Ok(())
}

pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.seek_read(buffer, offset)
}

pub fn write_at(mut file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.seek(io::SeekFrom::Start(offset))?;
    file.write_all(bytes)
}

pub fn own_program() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn is_executable(file: &Path) -> bool {
    let suffix = file.extension().unwrap_or_default();
    file.is_file() && ["exe", "bat", "cmd"].iter().any(|known| suffix.eq_ignore_ascii_case(known))
}

/// Creates a junction or a hard link, since a symbolic link needs a privilege that most users lack.
pub fn link(original: &Path, link: &Path) -> io::Result<()> {
    if original.is_dir() { junction::create(original, link) } else { fs::hard_link(original, link) }
}

pub fn owner_may_run(_: &Metadata) -> bool {
    false
}

pub fn create_private(path: &Path, _executable: bool) -> io::Result<File> {
    File::create(path)
}

pub fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn identity(metadata: &Metadata) -> u64 {
    metadata.creation_time()
}

/// The later of the modification and creation times, since a copy keeps the original's modification
/// time.
pub fn last_change(metadata: &Metadata) -> SystemTime {
    metadata.modified().ok().max(metadata.created().ok()).unwrap_or(UNIX_EPOCH)
}

/// Locks one byte far past the end of the file, since others cannot read locked bytes on Windows.
pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    // SAFETY: the handle is open.
    if unsafe { LockFile(file.as_raw_handle(), 0, 1 << 30, 1, 0) } != 0 {
        return Ok(());
    }
    let error = io::Error::last_os_error();
    let is_held = error.raw_os_error() == Some(ERROR_LOCK_VIOLATION as i32);
    Err(if is_held { TryLockError::WouldBlock } else { TryLockError::Error(error) })
}

/// A folder cannot be locked, so this opens a `.lock` file in it, which is deleted on last close.
pub fn open_folder_lock(dir: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create(true).truncate(false).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(dir.join(".lock"))
}

pub fn is_in_use(file: &Path) -> bool {
    let opened = File::options().access_mode(DELETE).open(file);
    opened.is_err_and(|error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32))
}

pub fn storable_name(name: &str) -> String {
    names::for_windows(name)
}

pub fn free_space(dir: &Path) -> io::Result<u64> {
    use std::os::windows::ffi::OsStrExt;
    use windows_sys::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;
    let name = Vec::from_iter(dir.as_os_str().encode_wide().chain([0]));
    let (mut free, none) = (0, std::ptr::null_mut());
    // SAFETY: the name ends in a zero, and the two other results are optional.
    let has_worked = unsafe { GetDiskFreeSpaceExW(name.as_ptr(), &raw mut free, none, none) } != 0;
    if has_worked { Ok(free) } else { Err(io::Error::last_os_error()) }
}
