//! Confining a bot, with no privileges.
//!
//! The referee starts a *keeper*: itself, under a hidden subcommand. The keeper starts the
//! bot under Landlock, for files, and seccomp, for all else. It stays outside, to decide on
//! the system calls that a filter cannot, to watch the disk, and to end the bot's processes
//! when the referee has gone.

#[cfg(target_os = "linux")]
mod files;
#[cfg(target_os = "linux")]
mod filter;
#[cfg(target_os = "linux")]
mod keeper;
#[cfg(target_os = "linux")]
mod notices;
mod probe;
mod scratch;

use std::ffi::OsString;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

#[cfg(target_os = "linux")]
pub use keeper::keep;
pub use probe::{PROBE_SUBCOMMAND, probe, prove};
pub use scratch::{Scratch, remove_all_scratch};
use serde::{Deserialize, Serialize};

use super::files::own_program;

pub const KEEPER_SUBCOMMAND: &str = "keep-sandbox";
/// How the keeper's last words begin, when it ends a bot.
pub const STOPPED: &str = "the sandbox stopped it:";

/// What a confined program may do. Paths need not be Unicode.
#[derive(Default, Serialize, Deserialize)]
pub struct Confinement {
    /// Beside the system's folders.
    pub readable: Vec<OsString>,
    pub scratch: OsString,
    /// The bytes that it may keep there.
    pub disk: u64,
    pub memory: Option<u64>,
    /// Whether the scratch folder holds results, and so must outlast it.
    pub keep_scratch: bool,
    /// The descriptors that it inherits, beside the standard three.
    pub descriptors: Vec<i32>,
}

impl Confinement {
    /// A command that runs a program confined, with a bare environment.
    pub fn command(&self, program: &Path) -> io::Result<Command> {
        let mut command = Command::new(own_program()?);
        command
            .arg0("referee")
            .arg(KEEPER_SUBCOMMAND)
            .arg(serde_json::to_string(self)?)
            .arg(program);
        command
            .env_clear()
            .env("HOME", &self.scratch)
            .env("TMPDIR", &self.scratch)
            .env("LANG", "C.UTF-8");
        Ok(command)
    }

    pub fn allow(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        self.readable.extend(paths.into_iter().flat_map(std::path::absolute).map(OsString::from));
    }
}

#[cfg(not(target_os = "linux"))]
pub fn keep(_: &[OsString]) -> anyhow::Result<()> {
    anyhow::bail!("it needs Linux")
}
