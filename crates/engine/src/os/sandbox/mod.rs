//! Confining a bot, and watching which files it opens, with no privileges.
//!
//! The referee starts a *keeper*: itself, under a hidden subcommand. The keeper starts the
//! bot and traces it. A confined bot runs under Landlock, for files, and seccomp, for all
//! else. Its keeper stays outside, to decide on the system calls that a filter cannot, to
//! watch the disk, and to end the bot's processes when the referee has gone.

mod confinement;
mod invocation;
#[cfg(target_os = "linux")]
mod keeper;
mod opened;
#[cfg(target_os = "linux")]
mod policy;
mod proof;

#[cfg(not(target_os = "linux"))]
mod unsupported;
mod watch;

pub use confinement::Confinement;
pub use invocation::{KEEPER_SUBCOMMAND, STOPPED};
#[cfg(target_os = "linux")]
pub use keeper::keep;
pub use opened::OpenedFiles;
pub use proof::{PROBE_SUBCOMMAND, can_watch, probe, prove};

#[cfg(not(target_os = "linux"))]
pub use unsupported::keep;
pub use watch::Watch;
