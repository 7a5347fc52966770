//! Deciding on the system calls that a filter cannot: it sees only numbers, and not whose
//! process or file they stand for.

#![allow(unsafe_code)]

use std::ffi::{CStr, OsStr};
use std::fs::{self, File};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, Mode, OFlags, Timespec, Timestamps};
use rustix::io::Errno;
use rustix::process::getpid;

use super::filter::{SIGNALS, STARTS, TUNINGS};
use crate::os::usage;

const MOST_PROCESSES: usize = 64;
/// Numeric libraries and compilers also start some threads for each core.
const MOST_THREADS: usize = 256;
const NEW_NAMESPACES: u64 = 0x7e02_0000;

enum Decision {
    Proceed,
    /// The keeper has done it. A path could change between our look and the kernel's.
    Done,
}

/// Answers one notice. A caller that has gone meanwhile needs no answer.
pub fn answer(listener: &OwnedFd, scratch: &Path) {
    // SAFETY: zeros are a valid notice, and the kernel fills in no more than one.
    let notice = unsafe {
        let mut notice: libc::seccomp_notif = std::mem::zeroed();
        if libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut notice) != 0 {
            return;
        }
        notice
    };
    let (error, flags) = match (Call { caller: notice.pid, args: notice.data.args, scratch })
        .decide(notice.data.nr.into())
    {
        Ok(Decision::Proceed) => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
        Ok(Decision::Done) => (0, 0),
        Err(errno) => (-errno.raw_os_error(), 0),
    };
    let response = libc::seccomp_notif_resp { id: notice.id, val: 0, error, flags };
    // SAFETY: the kernel only reads the response.
    unsafe {
        libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const response)
    };
}

struct Call<'a> {
    caller: u32,
    args: [u64; 6],
    scratch: &'a Path,
}

impl Call<'_> {
    fn decide(&self, number: libc::c_long) -> Result<Decision, Errno> {
        let [first, second, third, fourth, ..] = self.args;
        let only_if =
            |allowed: bool| if allowed { Ok(Decision::Proceed) } else { Err(Errno::PERM) };
        match number {
            libc::SYS_clone if first & NEW_NAMESPACES != 0 => Err(Errno::PERM),
            _ if STARTS.contains(&number) => {
                may_start(number == libc::SYS_clone && first & libc::CLONE_THREAD as u64 != 0)
            }
            _ if SIGNALS.contains(&number) || TUNINGS.contains(&number) => own_task(first as i32),
            libc::SYS_setpriority if first != 0 || second == 0 => only_if(first == 0),
            libc::SYS_setpriority => own_task(second as i32),
            libc::SYS_fchmod => self.change_mode(first as i32, 0, second),
            libc::SYS_fchmodat => self.change_mode(first as i32, second, third),
            libc::SYS_utimensat => self.change_times(first as i32, second, third, fourth),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_chmod => self.change_mode(libc::AT_FDCWD, first, second),
            _ => Err(Errno::PERM),
        }
    }

    fn change_mode(&self, folder: i32, path: u64, mode: u64) -> Result<Decision, Errno> {
        let file = self.open(folder, path, OFlags::empty())?;
        rustix::fs::chmod(link_to(&file), Mode::from_bits_truncate(mode as u32 & 0o777))?;
        Ok(Decision::Done)
    }

    fn change_times(
        &self,
        folder: i32,
        path: u64,
        times: u64,
        flags: u64,
    ) -> Result<Decision, Errno> {
        let follow = if flags & libc::AT_SYMLINK_NOFOLLOW as u64 == 0 {
            OFlags::empty()
        } else {
            OFlags::NOFOLLOW
        };
        let file = self.open(folder, path, follow)?;
        let now = Timespec { tv_sec: 0, tv_nsec: rustix::fs::UTIME_NOW };
        let mut both = [now; 2];
        if times != 0 {
            let bytes = self.read(times, 32)?;
            let word = |at: usize| {
                bytes
                    .get(8 * at..8 * at + 8)
                    .and_then(|word| word.try_into().ok())
                    .map_or(0, i64::from_ne_bytes)
            };
            both = [0, 2].map(|at| Timespec { tv_sec: word(at), tv_nsec: word(at + 1) });
        }
        let times = Timestamps { last_access: both[0], last_modification: both[1] };
        rustix::fs::utimensat(CWD, link_to(&file), &times, AtFlags::empty())?;
        Ok(Decision::Done)
    }

    /// The file that the caller means, if it lies in the scratch folder.
    fn open(&self, folder: i32, path: u64, flags: OFlags) -> Result<OwnedFd, Errno> {
        let start = if folder == libc::AT_FDCWD { "cwd".into() } else { format!("fd/{folder}") };
        let mut full = PathBuf::from(format!("/proc/{}/{start}", self.caller));
        if path != 0 {
            let bytes = self.read(path, libc::PATH_MAX as usize)?;
            let path = CStr::from_bytes_until_nul(&bytes).map_err(|_| Errno::NAMETOOLONG)?;
            full.push(OsStr::from_bytes(path.to_bytes()));
        }
        let file = rustix::fs::open(full, OFlags::PATH | OFlags::CLOEXEC | flags, Mode::empty())?;
        let is_inside =
            fs::read_link(link_to(&file)).is_ok_and(|real| real.starts_with(self.scratch));
        if is_inside { Ok(file) } else { Err(Errno::PERM) }
    }

    /// Up to `length` bytes of the caller's memory.
    fn read(&self, address: u64, length: usize) -> Result<Vec<u8>, Errno> {
        let mut bytes = vec![0; length];
        let memory = File::open(format!("/proc/{}/mem", self.caller)).map_err(|_| Errno::PERM)?;
        let read = memory.read_at(&mut bytes, address).map_err(|_| Errno::FAULT)?;
        bytes.truncate(read);
        Ok(bytes)
    }
}

fn link_to(file: &OwnedFd) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}

fn may_start(is_thread: bool) -> Result<Decision, Errno> {
    let family = &usage::family(getpid())[1..];
    let threads: usize = family.iter().map(|&member| usage::threads(member).len()).sum();
    let has_room = threads < MOST_THREADS + 4 * usage::cores()
        && (is_thread || family.len() < MOST_PROCESSES + 2 * usage::cores());
    if has_room { Ok(Decision::Proceed) } else { Err(Errno::AGAIN) }
}

/// Lets a call go ahead if it is aimed at one of the bot's own processes or threads.
fn own_task(id: i32) -> Result<Decision, Errno> {
    let mut own = usage::family(getpid()).into_iter().skip(1).flat_map(usage::threads);
    match own.any(|task| task == id) {
        true => Ok(Decision::Proceed),
        false if id > 0 && !Path::new(&format!("/proc/{id}")).exists() => Err(Errno::SRCH),
        false => Err(Errno::PERM),
    }
}
