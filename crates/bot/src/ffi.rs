//! The C interface as Rust sees it. `ishitori.h` says who owns each pointer.

use std::ffi::c_char;

pub use crate::Move;

/// The version of the interface.
pub const ABI: u32 = 1;

/// [`Rules::game`]: Nim.
pub const NIM: u32 = 0;
/// [`Rules::game`]: the parity game.
pub const PARITY: u32 = 1;
/// [`Rules::game`]: Nim with [`Rules::takes`] or [`Rules::up_to_half`].
pub const SUBTRACTION: u32 = 2;

/// [`Rules::goal`]: leave exactly one stone.
pub const LAST_LOSES: u32 = 0;
/// [`Rules::goal`]: take the last stone.
pub const LAST_WINS: u32 = 1;
/// [`Rules::goal`]: end with an even holding.
pub const EVEN_WINS: u32 = 2;
/// [`Rules::goal`]: end with an odd holding.
pub const ODD_WINS: u32 = 3;

/// From [`StartFn`]: the bot plays.
pub const READY: u32 = 0;
/// From [`StartFn`]: the bot does not play these rules.
pub const DECLINED: u32 = 1;
/// From [`StartFn`]: the bot could not start.
pub const FAILED: u32 = 2;

/// From [`WantsFn`]: the bot wants the opponent's last move.
pub const WANTS_LAST_MOVE: u32 = 1;

/// `ishitori_rules`. Fields may be added at the end, so begin with the default.
#[repr(C)]
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Rules {
    /// The size of this structure, in bytes.
    pub size: u32,
    /// [`NIM`], [`PARITY`] or [`SUBTRACTION`].
    pub game: u32,
    /// [`LAST_LOSES`], [`LAST_WINS`], [`EVEN_WINS`] or [`ODD_WINS`].
    pub goal: u32,
    /// The most stones that a move may take, or 0 for no limit.
    pub max_take: u32,
    /// The time allowed for each move.
    pub move_time_ms: u32,
    /// How many numbers `heaps` points to.
    pub heap_count: u32,
    /// The heaps at the start.
    pub heaps: *const u32,
    /// A JSON object, as a NUL-terminated string.
    pub options: *const c_char,
    /// The only numbers that a move may take, in rising order.
    pub takes: *const u32,
    /// How many numbers `takes` points to, or 0 if the game has no such list.
    pub take_count: u32,
    /// 1 if a move takes at most half of its heap, or 1 from a heap of 1.
    pub up_to_half: u32,
}

/// `ishitori_turn`. Fields may be added at the end, so begin with the default.
#[repr(C)]
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Turn {
    /// The size of this structure, in bytes.
    pub size: u32,
    /// How many numbers `heaps` points to.
    pub heap_count: u32,
    /// The stones held by the bot; 0 in Nim.
    pub mine: u32,
    /// The stones held by its opponent; 0 in Nim.
    pub theirs: u32,
    /// The heaps now.
    pub heaps: *const u32,
    /// The seed for all randomness in this move.
    pub seed: u64,
    /// The opponent's last move, if the bot wants it. A take of 0 stands for none.
    pub last_move: Move,
    /// The rules, as passed to [`StartFn`].
    pub rules: *const Rules,
}

/// The type of `ishitori_abi`.
pub type AbiFn = unsafe extern "C" fn() -> u32;
/// The type of `ishitori_start`.
pub type StartFn = unsafe extern "C" fn(*const Rules, *mut *const c_char) -> u32;
/// The type of `ishitori_wants`, which is optional.
pub type WantsFn = unsafe extern "C" fn() -> u32;
/// The type of `ishitori_choose`.
pub type ChooseFn = unsafe extern "C" fn(*const Turn) -> Move;
