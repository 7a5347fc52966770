//! What [`export_bot!`](crate::export_bot) expands to. Not part of the public
//! interface.
#![allow(unsafe_code)]

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::slice;
use std::time::Duration;

use crate::{Bot, Goal, Move, Position, Refusal, Rng, Rules, ffi};

/// Makes a type that implements [`Bot`](crate::Bot) the bot of this library.
/// Call it once, at the top level of a `cdylib`.
#[macro_export]
macro_rules! export_bot {
    ($bot:ty) => {
        const _: () = {
            #[unsafe(no_mangle)]
            extern "C" fn ishitori_abi() -> u32 {
                $crate::ffi::ABI
            }

            #[unsafe(no_mangle)]
            unsafe extern "C" fn ishitori_start(
                rules: *const $crate::ffi::Rules,
                reason: *mut *const ::std::ffi::c_char,
            ) -> u32 {
                // SAFETY: the referee keeps the contract of ishitori.h.
                unsafe { $crate::export::start::<$bot>(rules, reason) }
            }

            #[unsafe(no_mangle)]
            extern "C" fn ishitori_wants() -> u32 {
                if <$bot as $crate::Bot>::WANTS_LAST_MOVE {
                    $crate::ffi::WANTS_LAST_MOVE
                } else {
                    0
                }
            }

            #[unsafe(no_mangle)]
            unsafe extern "C" fn ishitori_choose(turn: *const $crate::ffi::Turn) -> $crate::Move {
                // SAFETY: the referee keeps the contract of ishitori.h.
                unsafe { $crate::export::choose(turn) }
            }
        };
    };
}

type Chooser = Box<dyn FnMut(&Position, Option<Move>, &mut Rng) -> Move>;

thread_local! {
    /// The started bot, and a position whose allocation is reused on every turn.
    static RUNNING: RefCell<Option<(Chooser, Position)>> = const { RefCell::new(None) };
}

/// # Safety
/// The pointers must be as `ishitori.h` describes them.
pub unsafe fn start<B: Bot>(rules: *const ffi::Rules, reason: *mut *const c_char) -> u32 {
    // SAFETY: the caller vouches for the pointer.
    let started = unsafe { read_rules(&read_sized(rules)) }.and_then(|rules| {
        let mut bot = catch_unwind(|| B::start(&rules))
            .unwrap_or_else(|panic| Err(Refusal::Failed(describe(&*panic))))?;
        let chooser: Chooser =
            Box::new(move |position, last, rng| bot.choose_after(position, last, rng));
        RUNNING.set(Some((chooser, rules.start())));
        Ok(())
    });
    let (status, text) = match started {
        Ok(()) => return ffi::READY,
        Err(Refusal::Declined(text)) => (ffi::DECLINED, text),
        Err(Refusal::Failed(text)) => (ffi::FAILED, text),
    };
    let text = CString::new(text.replace('\0', " ")).unwrap_or_default();
    // SAFETY: the caller vouches for the pointer. The text is never freed, since
    // it must outlive this call, and the process ends after a refusal.
    unsafe { *reason = text.into_raw() };
    status
}

/// # Safety
/// The pointer must be as `ishitori.h` describes it.
pub unsafe fn choose(turn: *const ffi::Turn) -> Move {
    // SAFETY: the caller vouches for the turn and for the heaps that it points to.
    let (turn, heaps) = unsafe {
        let turn = read_sized(turn);
        let heaps = slice::from_raw_parts(turn.heaps, turn.heap_count as usize);
        (turn, heaps)
    };
    let answer = || {
        RUNNING.with_borrow_mut(|running| {
            let (chooser, position) = running.as_mut().expect("ishitori_start comes first");
            heaps.clone_into(&mut position.heaps);
            (position.mine, position.theirs) = (turn.mine, turn.theirs);
            let last_move = (turn.last_move.take > 0).then_some(turn.last_move);
            chooser(position, last_move, &mut Rng::new(turn.seed))
        })
    };
    catch_unwind(AssertUnwindSafe(answer)).unwrap_or_else(|panic| {
        // Reports show the end of stderr, where a backtrace would bury the cause.
        let _ = writeln!(std::io::stderr(), "{}", describe(&*panic));
        std::process::abort()
    })
}

/// Copies a structure, reading no more bytes than its `size` field gives. Fields that an older
/// referee lacks keep their defaults, and the extra fields of a newer referee are ignored.
///
/// # Safety
/// `T` must be a structure of `ishitori.h` that begins with its size, and `raw` must point to
/// that many bytes.
#[inline]
unsafe fn read_sized<T: Default>(raw: *const T) -> T {
    let mut copy = T::default();
    // SAFETY: no more is read than the caller vouches for, nor written than `copy` holds.
    unsafe {
        let size = (*raw.cast::<u32>() as usize).min(size_of::<T>());
        std::ptr::copy_nonoverlapping(raw.cast::<u8>(), (&raw mut copy).cast::<u8>(), size);
    }
    copy
}

/// # Safety
/// The pointers in `raw` must be as `ishitori.h` describes them.
unsafe fn read_rules(raw: &ffi::Rules) -> Result<Rules, Refusal> {
    let goal = match (raw.game, raw.goal) {
        (ffi::NIM | ffi::SUBTRACTION, ffi::LAST_LOSES) => Goal::LastLoses,
        (ffi::NIM | ffi::SUBTRACTION, ffi::LAST_WINS) => Goal::LastWins,
        (ffi::PARITY, ffi::EVEN_WINS) => Goal::EvenWins,
        (ffi::PARITY, ffi::ODD_WINS) => Goal::OddWins,
        _ => return Err(Refusal::Declined("it was built before this game existed".into())),
    };
    // SAFETY: the caller vouches for both pointers.
    let (heaps, options) = unsafe {
        (slice::from_raw_parts(raw.heaps, raw.heap_count as usize), CStr::from_ptr(raw.options))
    };
    let rules = Rules {
        move_time: Duration::from_millis(raw.move_time_ms.into()),
        options: options.to_string_lossy().into_owned(),
        ..Rules::new(goal, heaps, (raw.max_take != 0).then_some(raw.max_take))
    };
    Ok(match (raw.take_count, raw.up_to_half) {
        (0, 0) => rules,
        (0, _) => rules.with_half(),
        // SAFETY: the caller vouches for the pointer, which points to `count` numbers.
        (count, _) => rules.with_takes(unsafe { slice::from_raw_parts(raw.takes, count as usize) }),
    })
}

fn describe(panic: &(dyn Any + Send)) -> String {
    let literal = panic.downcast_ref::<&str>().copied();
    let text = literal.or_else(|| panic.downcast_ref::<String>().map(String::as_str));
    format!("the bot panicked: {}", text.unwrap_or("(no message)"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_as_much_is_read_as_the_size_says() {
        let turn = ffi::Turn { size: 12, mine: 3, theirs: 4, seed: 5, ..ffi::Turn::default() };
        // SAFETY: `turn` is larger than its `size` field says.
        let read = unsafe { read_sized(&raw const turn) };
        assert_eq!((read.mine, read.theirs, read.seed), (3, 0, 0));
    }
}
