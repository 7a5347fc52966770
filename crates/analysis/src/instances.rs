//! Compiles the passes over all positions, for each game, as part of this crate.
//!
//! A generic function is normally compiled in the crate that calls it, and the callers are optimised
//! for size to shorten the build. But if the function is `#[inline(never)]` and a dependency has
//! compiled it, a caller links to that copy.

use ishitori_core::{Nim, Parity, Subtraction};

use crate::compare::Examiner;
use crate::rates::Exploit;
use crate::variants::Variant;

/// Nothing calls this. Taking a function's address makes the compiler generate it.
#[inline(never)]
pub fn addresses() -> [[*const (); 4]; 3] {
    [of_game::<Nim>(), of_game::<Subtraction>(), of_game::<Parity>()]
}

fn of_game<G: Variant>() -> [*const (); 4] {
    [
        Examiner::<G>::new as _,
        Examiner::<G>::learn as _,
        Examiner::<G>::compare as _,
        Exploit::<G>::learn as _,
    ]
}
