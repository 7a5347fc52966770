//! Setting up the process that hosts a library.
#![allow(unsafe_code)]

use std::ffi::OsString;
use std::fs::File;
use std::os::fd::{BorrowedFd, FromRawFd};
use std::ptr;

use anyhow::{Context, Result, anyhow};
use rustix::io::{FdFlags, fcntl_setfd};

/// Takes over the descriptors that the referee has passed, by their numbers.
pub fn inherited_files<const N: usize>(numbers: &[OsString]) -> Result<[File; N]> {
    let take = |number: &OsString| {
        let number: u16 = number.to_string_lossy().parse().context("no descriptor")?;
        // SAFETY: the call fails unless the descriptor is open, and nothing else in this
        // process knows of it.
        unsafe {
            fcntl_setfd(BorrowedFd::borrow_raw(number.into()), FdFlags::CLOEXEC)?;
            Ok(File::from_raw_fd(number.into()))
        }
    };
    let files = numbers.iter().take(N).map(take).collect::<Result<Vec<_>>>()?;
    files.try_into().map_err(|_| anyhow!("only the referee can start this command"))
}

/// Readies this process for a library that may crash. Its last words then survive,
/// since C's standard output flushes at each line, and its signals are fatal, which
/// the first of them is not under Rust's watch for stack overflows.
pub fn prepare_for_crashes() {
    unsafe extern "C" {
        #[cfg_attr(not(target_os = "linux"), link_name = "__stdoutp")]
        static mut stdout: *mut libc::FILE;
    }
    // SAFETY: nothing has used the stream yet, and no other thread runs.
    unsafe {
        libc::setvbuf(stdout, ptr::null_mut(), libc::_IOLBF, 0);
        libc::signal(libc::SIGSEGV, libc::SIG_DFL);
        libc::signal(libc::SIGBUS, libc::SIG_DFL);
    }
}
