//! Loading a library bot and calling it. Only a host process does this.
#![allow(unsafe_code)]

use std::error::Error;
use std::ffi::{CStr, CString, c_char};
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::ptr;
use std::sync::atomic::AtomicU32;

use ishitori_analysis::variants::Variant;
use ishitori_bot::ffi;
use ishitori_core::Position;

use super::os;
pub use super::os::library::{prepare_for_crashes, take_standard_input, wait_for_input};

/// The rules in the C layout of ishitori.h, together with the buffers that they point to.
pub struct StartData<'a> {
    raw: ffi::Rules,
    _heaps: Vec<u32>,
    _options: CString,
    _game: PhantomData<&'a ()>,
}

impl<'a> StartData<'a> {
    pub fn new(game: &'a impl Variant, move_time_ms: u32, options: CString) -> StartData<'a> {
        let heaps = game.start().heaps().to_vec();
        let mut raw = ffi::Rules::default();
        raw.size = size_of::<ffi::Rules>() as u32;
        raw.max_take = game.max_take().unwrap_or(0);
        raw.move_time_ms = move_time_ms;
        (raw.heap_count, raw.heaps) = (heaps.len() as u32, heaps.as_ptr());
        raw.options = options.as_ptr();
        game.describe_in_c(&mut raw);
        StartData { raw, _heaps: heaps, _options: options, _game: PhantomData }
    }
}

/// A library's entry points. It is never unloaded, so they stay valid.
pub struct Library {
    start: ffi::StartFn,
    choose: ffi::ChooseFn,
    wants: Option<ffi::WantsFn>,
}

impl Library {
    /// Opens a library by its absolute path, or says why that failed.
    pub fn open(path: &Path) -> Result<Library, String> {
        // libloading's own message is only "dlopen failed"; the cause is its source.
        let cause = |error: libloading::Error| error.source().unwrap_or(&error).to_string();
        let missing = |name: &'static str| {
            move |_| format!("it must define the three functions of ishitori.h, and lacks `{name}`")
        };
        // SAFETY: running the library's code is what this process is for, and the
        // types are those of ishitori.h, whose version is checked before any other call.
        unsafe {
            let handle = os::library::open(path)
                .map_err(|error| format!("it cannot be loaded as a library ({})", cause(error)))?;
            let handle = ManuallyDrop::new(handle);
            let version =
                handle.get::<ffi::AbiFn>("ishitori_abi").map_err(missing("ishitori_abi"))?();
            if version != ffi::ABI {
                return Err(format!(
                    "it has interface version {version} and this referee has version {}; rebuild \
                     it with the files that `referee new` writes",
                    ffi::ABI
                ));
            }
            Ok(Library {
                start: *handle.get("ishitori_start").map_err(missing("ishitori_start"))?,
                choose: *handle.get("ishitori_choose").map_err(missing("ishitori_choose"))?,
                wants: handle.get("ishitori_wants").ok().map(|wants| *wants),
            })
        }
    }

    /// Calls `ishitori_start`, and returns its status and its reason.
    pub fn start(&self, data: &StartData) -> (u32, Option<String>) {
        let mut reason: *const c_char = ptr::null();
        // SAFETY: everything that the rules point to outlives the call, and ishitori.h requires the
        // reason to be a string that outlives it too.
        unsafe {
            let status = (self.start)(&data.raw, &mut reason);
            let given = status != ffi::READY && !reason.is_null();
            (status, given.then(|| CStr::from_ptr(reason).to_string_lossy().into_owned()))
        }
    }

    pub fn wants_last_move(&self) -> bool {
        // SAFETY: the function has the type that ishitori.h gives it.
        self.wants.is_some_and(|wants| unsafe { wants() } & ffi::WANTS_LAST_MOVE != 0)
    }

    /// Calls `ishitori_choose`, with these heaps and the other fields of `turn`.
    #[inline(always)]
    pub fn choose(&self, data: &StartData, heaps: &[AtomicU32], turn: &mut ffi::Turn) -> ffi::Move {
        turn.size = size_of::<ffi::Turn>() as u32;
        (turn.heap_count, turn.heaps) = (heaps.len() as u32, heaps.as_ptr().cast());
        turn.rules = &data.raw;
        os::library::begin_move(turn.seed);
        // SAFETY: the rules and the heaps outlive the call, and an atomic has the layout of its
        // integer.
        unsafe { (self.choose)(turn) }
    }
}
