//! Makes C's `rand` and `time` follow the seed of each move, in the host of a library.
//!
//! With glibc, a library's calls reach the functions that the executable defines before those of
//! the C library. `time` is among them since C programs seed their generators from it, and would
//! otherwise make the same "random" choices for a whole second.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{SystemTime, UNIX_EPOCH};

use libc::{c_int, c_long, c_uint, time_t};

/// The seed of the current move, which has at most 53 bits, with the flags below. They share a
/// word so that beginning a move is a single store.
static MOVE: AtomicU64 = AtomicU64::new(NO_MOVE | IS_SEEDED);
const NO_MOVE: u64 = 1 << 63;
/// The generator has been seeded in this move. Seeding costs more than most moves.
const IS_SEEDED: u64 = 1 << 62;
const HAS_READ_TIME: u64 = 1 << 61;

/// When this move first read the time, in milliseconds since 1970.
static FIRST_READING: AtomicU64 = AtomicU64::new(0);

#[inline]
pub fn begin_move(seed: u64) {
    MOVE.store(seed, Relaxed);
}

// In glibc these are `rand` and `srand` under other names.
unsafe extern "C" {
    safe fn random() -> c_long;
    safe fn srandom(seed: c_uint);
}

#[unsafe(no_mangle)]
extern "C" fn srand(seed: c_uint) {
    MOVE.fetch_or(IS_SEEDED, Relaxed);
    srandom(seed);
}

#[unsafe(no_mangle)]
extern "C" fn rand() -> c_int {
    let current = MOVE.load(Relaxed);
    if current & IS_SEEDED == 0 {
        srand(current as c_uint);
    }
    random() as c_int
}

/// Overrides C's `time`. Within a move, the clock starts at a second derived from the seed, and
/// then runs at normal speed.
#[unsafe(no_mangle)]
extern "C" fn time(copy: Option<&mut time_t>) -> time_t {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
    let current = MOVE.fetch_or(HAS_READ_TIME, Relaxed);
    if current & HAS_READ_TIME == 0 {
        FIRST_READING.store(now, Relaxed);
    }
    let seconds = if current & NO_MOVE == 0 {
        let elapsed = now.saturating_sub(FIRST_READING.load(Relaxed));
        1_500_000_000 + current % (1 << 29) + elapsed / 1000
    } else {
        now / 1000
    };
    copy.into_iter().for_each(|copy| *copy = seconds as time_t);
    seconds as time_t
}
