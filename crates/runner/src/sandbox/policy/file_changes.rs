//! Changing the mode or the times of a file on a confined program's behalf.
//!
//! The supervisor makes the change itself. If it only checked the path and let the call proceed,
//! the path could change between the check and the kernel's use of it (a TOCTOU race).

use std::ffi::{CStr, OsStr};
use std::fs::{self, File};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, Mode, OFlags, Timespec, Timestamps};
use rustix::io::Errno;
use rustix::process::Pid;

/// A file, as a system call names it.
pub struct Target {
    /// The folder that the path is relative to, or the file itself if there is no path.
    pub descriptor: i32,
    /// The address of the path in the caller's memory, or 0.
    pub path: u64,
}

/// Changes files for a stopped thread, but only within the scratch folder.
pub struct FileChanger<'a> {
    pub caller: Pid,
    pub scratch: &'a Path,
}

impl FileChanger<'_> {
    pub fn set_mode(&self, target: Target, mode: u64) -> Result<(), Errno> {
        let file = self.open(target, OFlags::empty())?;
        rustix::fs::chmod(link_to(&file), Mode::from_bits_truncate(mode as u32 & 0o777))
    }

    /// `times` and `flags` are the arguments of `utimensat`.
    pub fn set_times(&self, target: Target, times: u64, flags: u64) -> Result<(), Errno> {
        let follows_links = flags & libc::AT_SYMLINK_NOFOLLOW as u64 == 0;
        let open_flags = if follows_links { OFlags::empty() } else { OFlags::NOFOLLOW };
        let file = self.open(target, open_flags)?;
        rustix::fs::utimensat(CWD, link_to(&file), &self.read_times(times)?, AtFlags::empty())
    }

    /// Opens the file that the caller means, if it lies in the scratch folder.
    fn open(&self, target: Target, flags: OFlags) -> Result<OwnedFd, Errno> {
        let start = match target.descriptor {
            libc::AT_FDCWD => "cwd".into(),
            descriptor => format!("fd/{descriptor}"),
        };
        let mut full = self.in_proc(&start);
        if target.path != 0 {
            let bytes = self.read(target.path, libc::PATH_MAX as usize)?;
            let path = CStr::from_bytes_until_nul(&bytes).map_err(|_| Errno::NAMETOOLONG)?;
            full.push(OsStr::from_bytes(path.to_bytes()));
        }
        let file = rustix::fs::open(full, OFlags::PATH | OFlags::CLOEXEC | flags, Mode::empty())?;
        let is_inside =
            fs::read_link(link_to(&file)).is_ok_and(|real| real.starts_with(self.scratch));
        if is_inside { Ok(file) } else { Err(Errno::PERM) }
    }

    /// Reads the two `timespec`s at an address in the caller's memory. A null address means now.
    fn read_times(&self, address: u64) -> Result<Timestamps, Errno> {
        if address == 0 {
            let now = Timespec { tv_sec: 0, tv_nsec: rustix::fs::UTIME_NOW };
            return Ok(Timestamps { last_access: now, last_modification: now });
        }
        let bytes = self.read(address, size_of::<[libc::timespec; 2]>())?;
        let mut words = bytes.as_chunks().0.iter().copied().map(i64::from_ne_bytes);
        let mut next_time = || Some(Timespec { tv_sec: words.next()?, tv_nsec: words.next()? });
        let last_access = next_time().ok_or(Errno::FAULT)?;
        let last_modification = next_time().ok_or(Errno::FAULT)?;
        Ok(Timestamps { last_access, last_modification })
    }

    /// Up to `length` bytes of the caller's memory.
    fn read(&self, address: u64, length: usize) -> Result<Vec<u8>, Errno> {
        let mut bytes = vec![0; length];
        let memory = File::open(self.in_proc("mem")).map_err(|_| Errno::PERM)?;
        let read = memory.read_at(&mut bytes, address).map_err(|_| Errno::FAULT)?;
        bytes.truncate(read);
        Ok(bytes)
    }

    fn in_proc(&self, entry: &str) -> PathBuf {
        format!("/proc/{}/{entry}", self.caller.as_raw_nonzero()).into()
    }
}

fn link_to(file: &OwnedFd) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}
