//! What the referee allows a confined program.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::sys::{children, files};

pub const SUPERVISOR_SUBCOMMAND: &str = "supervise-sandbox";
pub const PROBE_SUBCOMMAND: &str = "probe-sandbox";
/// The prefix of the supervisor's last line when it kills a program.
pub const STOPPED: &str = "the sandbox stopped it:";

// The prefixes of the supervisor's error when the system lacks a required feature.
#[cfg(unix)]
pub const NO_LANDLOCK: &str = "the kernel has no Landlock";
#[cfg(unix)]
pub const NO_SECCOMP: &str = "seccomp filters cannot be installed";
#[cfg(unix)]
pub const NO_TRACING: &str = "the referee may not trace its bots";

/// What a confined program may do. Paths need not be Unicode.
#[derive(Default, Serialize, Deserialize)]
pub struct Confinement {
    /// The files and folders that it may read, beside the system's.
    pub readable: Vec<OsString>,
    /// The one folder that it may write to.
    pub scratch: OsString,
    /// The disk quota of the scratch folder, in bytes.
    pub disk: u64,
    /// The memory limit that the referee enforces, in bytes.
    pub memory: Option<u64>,
    /// Whether the scratch folder holds results, and so must outlast the program.
    pub keep_scratch: bool,
}

impl Confinement {
    /// A command that runs a program confined, with a bare environment. Further arguments go to
    /// the program.
    pub fn command(&self, program: &Path) -> io::Result<Command> {
        let mut command = children::command(&files::own_program()?);
        let settings = serde_json::to_string(&(std::process::id(), self))?;
        command.arg(SUPERVISOR_SUBCOMMAND).arg(settings).arg(program);
        command
            .env_clear()
            .env("HOME", &self.scratch)
            .env("TMPDIR", &self.scratch)
            .env("LANG", "C.UTF-8");
        Ok(command)
    }

    /// Lets the program read these files and folders too.
    pub fn allow(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        self.readable.extend(paths.into_iter().flat_map(std::path::absolute).map(OsString::from));
    }
}
