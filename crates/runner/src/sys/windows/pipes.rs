//! Reading from a child process and writing to it, without blocking.
//!
//! Anonymous pipes are blocking and one-way, so each stream is a named pipe. Our end is
//! non-blocking, and the child's is an ordinary handle. Overlapped reads would avoid the polling in
//! [`Pipes::wait`], but Wine reports some of them as complete before they are.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::process::Stdio;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use std::{ptr, thread};

use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_ACCESS_DUPLEX};
use windows_sys::Win32::System::Pipes::{
    CreateNamedPipeW, PIPE_NOWAIT, PIPE_REJECT_REMOTE_CLIENTS, PeekNamedPipe,
};

use crate::sys::types::{Wake, Wiring};

const CAPACITY: u32 = 64 << 10;
/// A write that is larger than the room in a pipe may be refused as a whole.
const LARGEST_WRITE: usize = 4096;
/// A wait yields for this long before it sleeps, since most answers come before a sleep would end.
const SHORTEST_SLEEP: Duration = Duration::from_micros(500);
/// A sleep may last until the next tick of the system's timer.
pub const SLACK: Duration = Duration::from_millis(16);

/// Our ends of a child's input, output and standard error. Each is `None` once it is closed.
pub struct Pipes {
    /// `None` for a two-way channel, which is written to through `output`.
    input: Option<File>,
    output: Option<File>,
    errors: Option<File>,
    is_two_way: bool,
    has_child_closed_input: bool,
}

impl Pipes {
    pub fn new(wiring: Wiring) -> io::Result<(Pipes, [Stdio; 3])> {
        let (printed, printer) = pipe()?;
        let (input, output, errors, theirs) = match wiring {
            Wiring::Separate => {
                let ((input, their_input), (output, their_output)) = (pipe()?, pipe()?);
                (
                    Some(input),
                    output,
                    Some(printed),
                    [their_input.into(), their_output.into(), printer.into()],
                )
            }
            Wiring::TwoWayInput => {
                let (ours, theirs) = pipe()?;
                (
                    None,
                    ours,
                    Some(printed),
                    [theirs.into(), printer.try_clone()?.into(), printer.into()],
                )
            }
            Wiring::OutputOnly => {
                (None, printed, None, [Stdio::null(), printer.try_clone()?.into(), printer.into()])
            }
        };
        let is_two_way = matches!(wiring, Wiring::TwoWayInput);
        Ok((
            Pipes {
                input,
                output: Some(output),
                errors,
                is_two_way,
                has_child_closed_input: false,
            },
            theirs,
        ))
    }

    fn writable_end(&mut self) -> &mut Option<File> {
        if self.is_two_way { &mut self.output } else { &mut self.input }
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(input) = self.writable_end().as_mut().filter(|_| !bytes.is_empty()) else {
            return Ok(0);
        };
        let written = input.write(&bytes[..bytes.len().min(LARGEST_WRITE)]);
        self.has_child_closed_input |= written.is_err();
        Ok(written.unwrap_or(0))
    }

    pub fn read(&mut self, buffer: &mut Vec<u8>) -> io::Result<bool> {
        read(&mut self.output, buffer)
    }

    pub fn read_errors(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        read(&mut self.errors, &mut bytes).map(|_| bytes)
    }

    pub fn has_child_closed_input(&self) -> bool {
        self.has_child_closed_input
    }

    pub fn close_input(&mut self) {
        *self.writable_end() = None;
    }

    /// Always 0: Windows does not report how much of the child's input is unread.
    pub fn unread(&self) -> u64 {
        0
    }

    pub fn wait(&mut self, wake: Wake, longest: Duration) -> io::Result<bool> {
        let is_ready =
            |end: &Option<File>| end.as_ref().is_some_and(|end| available(end) != Some(0));
        let (span, wants_output) = match wake {
            Wake::After(nap) => (nap.min(longest), false),
            Wake::OnOutput => (longest, true),
            Wake::OnOutputOrRoom => (longest.min(2 * SHORTEST_SLEEP), true),
        };
        let began = Instant::now();
        while !is_ready(&self.errors) {
            match began.elapsed() {
                passed if passed >= span || wants_output && is_ready(&self.output) => {
                    return Ok(false);
                }
                passed if passed < SHORTEST_SLEEP => thread::yield_now(),
                _ => thread::sleep(SHORTEST_SLEEP),
            }
        }
        Ok(true)
    }
}

/// How many bytes have arrived. `None` once the child has closed its end, and all are read.
fn available(end: &File) -> Option<u32> {
    let mut count = 0;
    // SAFETY: the handle is open, and no bytes are copied.
    let is_open = unsafe {
        PeekNamedPipe(
            end.as_raw_handle(),
            ptr::null_mut(),
            0,
            ptr::null_mut(),
            &raw mut count,
            ptr::null_mut(),
        )
    };
    (is_open != 0).then_some(count)
}

fn read(end: &mut Option<File>, buffer: &mut Vec<u8>) -> io::Result<bool> {
    match end.as_ref().and_then(|pipe| Some((pipe, available(pipe)?))) {
        Some((pipe, count)) => drop(pipe.take(count.min(CAPACITY).into()).read_to_end(buffer)?),
        None => *end = None,
    }
    Ok(end.is_some())
}

/// Our end of a new pipe, and the child's.
fn pipe() -> io::Result<(File, File)> {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let name = format!(
        r"\\.\pipe\ishitori-{}-{}",
        std::process::id(),
        COUNT.fetch_add(1, Ordering::Relaxed)
    );
    let wide = Vec::from_iter(name.encode_utf16().chain([0]));
    let (access, mode) = (
        PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_NOWAIT | PIPE_REJECT_REMOTE_CLIENTS,
    );
    // SAFETY: the name ends in a zero, and the new handle is checked and then owned.
    let ours = unsafe {
        match CreateNamedPipeW(wide.as_ptr(), access, mode, 1, CAPACITY, CAPACITY, 0, ptr::null()) {
            INVALID_HANDLE_VALUE => return Err(io::Error::last_os_error()),
            handle => File::from_raw_handle(handle),
        }
    };
    Ok((ours, File::options().read(true).write(true).open(name)?))
}
