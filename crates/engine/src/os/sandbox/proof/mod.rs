//! Finding out, by trying, whether this system can confine and watch a program.

mod obstacle;
mod probe;
mod trials;

pub use probe::{PROBE_SUBCOMMAND, probe};
pub use trials::{can_watch, prove};
