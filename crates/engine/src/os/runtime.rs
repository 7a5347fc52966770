//! Setting up the process that hosts a library.
#![allow(unsafe_code)]

use std::ptr;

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
