//! Unsafe and platform-specific code. `unix` and `windows` have the same functions.

pub mod files;
pub mod library;
pub mod mapping;
pub mod scratch;
pub mod signals;
pub mod threads;
mod types;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use os::{children, conventions, pipes, usage, users};
pub use types::{Activity, Exit, Wake, Wiring};
#[cfg(unix)]
use unix as os;
#[cfg(windows)]
use windows as os;

impl std::fmt::Display for Exit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Exit::Status(status) => write!(f, "exited with status {status}"),
            Exit::Killed(cause) => f.write_str(&children::cause_of_death(cause)),
        }
    }
}
