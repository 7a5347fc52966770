//! Sets up the process that hosts a library.

use std::ffi::{c_int, c_uint, c_void};
use std::fs::File;
use std::os::windows::io::{AsHandle, IntoRawHandle};
use std::path::Path;
use std::sync::OnceLock;
use std::{io, ptr};

use libloading::os::windows::{LOAD_WITH_ALTERED_SEARCH_PATH, Library};
use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, SetStdHandle};

type Srand = unsafe extern "C" fn(c_uint);

/// The `srand` of each C runtime in this process. A DLL may use another runtime than the referee.
static SRANDS: OnceLock<Vec<Srand>> = OnceLock::new();

/// Loads a library. The DLLs that it needs are also searched for in its own folder.
///
/// # Safety
///
/// This runs the library's own code.
pub unsafe fn open(path: &Path) -> Result<libloading::Library, libloading::Error> {
    // SAFETY: the caller accepts that the library's code is run.
    let library = unsafe { Library::load_with_flags(path, LOAD_WITH_ALTERED_SEARCH_PATH) }?;
    let runtimes =
        ["ucrtbase.dll", "msvcrt.dll"].into_iter().flat_map(Library::open_already_loaded);
    // SAFETY: the functions have the types of Microsoft's C runtimes, which stay loaded.
    let prepare = |runtime| unsafe { prepare_runtime(&runtime) };
    SRANDS.get_or_init(|| runtimes.filter_map(prepare).collect());
    Ok(library.into())
}

/// Gives a C runtime an empty standard input, and unbuffered output so that the last lines survive
/// a crash. Returns the runtime's `srand`.
unsafe fn prepare_runtime(runtime: &Library) -> Option<Srand> {
    // SAFETY: the caller guarantees that `runtime` is a Microsoft C runtime that stays loaded.
    unsafe {
        let open =
            runtime.get::<unsafe extern "C" fn(*const u8, c_int, ...) -> c_int>("_open").ok()?;
        let dup2 = runtime.get::<unsafe extern "C" fn(c_int, c_int) -> c_int>("_dup2").ok()?;
        dup2(open(c"NUL".as_ptr().cast(), 0), 0);
        // The older runtime has its streams in an array, of 48 bytes each.
        let stdout = match runtime
            .get::<unsafe extern "C" fn(c_uint) -> *mut c_void>("__acrt_iob_func")
        {
            Ok(stream) => stream(1),
            Err(_) => runtime.get::<unsafe extern "C" fn() -> *mut c_void>("__iob_func").ok()?()
                .byte_add(48),
        };
        runtime.get::<unsafe extern "C" fn(*mut c_void, *mut u8)>("setbuf").ok()?(
            stdout,
            ptr::null_mut(),
        );
        runtime.get::<Srand>("srand").ok().map(|srand| *srand)
    }
}

#[inline]
pub fn begin_move(seed: u64) {
    // SAFETY: `srand` takes any number.
    SRANDS.get().into_iter().flatten().for_each(|srand| unsafe { srand(seed as c_uint) });
}

pub fn take_standard_input() -> io::Result<File> {
    let channel = io::stdin().as_handle().try_clone_to_owned()?;
    // SAFETY: the handle is open, and is never closed by us.
    unsafe { SetStdHandle(STD_INPUT_HANDLE, File::open("NUL")?.into_raw_handle()) };
    Ok(channel.into())
}

/// Does nothing: the read that follows sleeps until there is input.
pub fn wait_for_input(_channel: &File) -> io::Result<()> {
    Ok(())
}

/// Does nothing: the job's settings already make an unhandled exception kill the process.
pub fn prepare_for_crashes() {}
