//! What the referee allows a confined program.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::invocation::{CONFINE, keeper_command};
use super::watch::Watch;

/// What a confined program may do. Paths need not be Unicode.
#[derive(Default, Serialize, Deserialize)]
pub struct Confinement {
    /// The files and folders that it may read, beside the system's.
    pub readable: Vec<OsString>,
    /// The one folder that it may write to.
    pub scratch: OsString,
    /// The bytes that it may keep in the scratch folder.
    pub disk: u64,
    /// The bytes of memory to which the referee holds it.
    pub memory: Option<u64>,
    /// Whether the scratch folder holds results, and so must outlast the program.
    pub keep_scratch: bool,
    /// The descriptors that it inherits, beside the standard three.
    pub descriptors: Vec<i32>,
    /// Which of the files that it opens are logged, and where.
    pub watch: Option<Watch>,
}

impl Confinement {
    /// A command that runs a program confined, with a bare environment.
    pub fn command(&self, program: &Path) -> io::Result<Command> {
        let mut command = keeper_command(CONFINE, self, program)?;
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
