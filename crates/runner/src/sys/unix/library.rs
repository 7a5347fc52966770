//! Sets up the process that hosts a library.

use std::fs::File;
use std::path::Path;
use std::{io, ptr};

use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;

/// # Safety
///
/// This runs the library's own code.
pub unsafe fn open(path: &Path) -> Result<libloading::Library, libloading::Error> {
    // SAFETY: the caller accepts that the library's code is run.
    unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
}

/// Makes C's `rand` follow the seed of a move.
#[inline]
pub fn begin_move(_seed: u64) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    super::c_random::begin_move(_seed);
}

/// Takes over standard input, which is the channel to the referee. The library gets /dev/null.
pub fn take_standard_input() -> io::Result<File> {
    let channel = rustix::stdio::stdin().try_clone_to_owned()?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    Ok(channel.into())
}

/// Sleeps until the channel has input. A blocking read would also wake up whenever the referee
/// reads a reply, which costs a context switch for each batch.
pub fn wait_for_input(channel: &File) -> io::Result<()> {
    retry_on_intr(|| poll(&mut [PollFd::new(channel, PollFlags::IN)], None))?;
    Ok(())
}

/// Prepares for a library that may crash. Makes C's stdout line-buffered, so that the last lines
/// survive, and removes Rust's stack overflow handler, under which a first SIGSEGV is not fatal.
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
