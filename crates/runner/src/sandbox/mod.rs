//! A sandbox that needs no privileges, and knows nothing about the program that it runs.
//!
//! The referee starts a supervisor, which is the referee itself under a hidden subcommand. The
//! supervisor starts the program under Landlock, for files, and seccomp, for everything else. It
//! stays outside and traces the program with ptrace: to decide on the system calls that a filter
//! cannot, to watch its disk usage, and to kill its processes when the referee has exited.

mod confinement;
#[cfg(target_os = "linux")]
mod policy;
#[cfg(unix)]
mod self_test;
#[cfg(target_os = "linux")]
mod supervisor;

pub use confinement::{Confinement, PROBE_SUBCOMMAND, STOPPED, SUPERVISOR_SUBCOMMAND};
#[cfg(unix)]
pub use self_test::{probe, self_test};
#[cfg(target_os = "linux")]
pub use supervisor::supervise;

#[cfg(not(target_os = "linux"))]
pub fn supervise(_: &[std::ffi::OsString]) -> anyhow::Result<()> {
    anyhow::bail!("it needs Linux")
}

#[cfg(windows)]
pub fn self_test() -> anyhow::Result<()> {
    anyhow::bail!(
        "the sandbox cannot be used here: it needs Linux\n\
         help: Linux in WSL 2 has it; see `wsl --install`"
    )
}

#[cfg(windows)]
pub fn probe(_: &std::path::Path) -> anyhow::Result<()> {
    self_test()
}
