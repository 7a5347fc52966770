//! Asking a keeper to log the files that a program opens.

use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::io::Errno;
use serde::{Deserialize, Serialize};

use super::invocation::{WATCH, keeper_command};
use crate::os::files;

/// How the name of a log ends.
pub const LOG_SUFFIX: &str = ".opened";

/// An order to log each regular file at or below `folder` that a program or one of its
/// children executes, or opens for reading. The file is in the log before the program
/// can read it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Watch {
    #[serde(with = "any_path")]
    pub folder: PathBuf,
    /// A file of canonical paths, each ended by a zero byte.
    #[serde(with = "any_path")]
    pub log: PathBuf,
}

/// The settings of a keeper that watches its program and does not confine it.
#[derive(Serialize, Deserialize)]
pub struct WatchOnly {
    pub watch: Watch,
    /// The descriptors that are meant for the program, beside the standard three.
    pub descriptors: Vec<i32>,
}

impl Watch {
    /// A command that runs a program watched, but not confined. The caller adds arguments,
    /// environment and working folder. A bare name is looked up on the PATH.
    ///
    /// A program that is missing or not executable, or whose interpreter is missing, gives
    /// the error that spawning it directly would. If it fails to start for another reason,
    /// the keeper says why and exits with 126 or 127, as a shell does.
    pub fn command(&self, program: &Path, descriptors: Vec<i32>) -> io::Result<Command> {
        check_runnable(program)?;
        keeper_command(WATCH, &WatchOnly { watch: self.clone(), descriptors }, program)
    }
}

fn check_runnable(program: &Path) -> io::Result<()> {
    let is_bare = !program.as_os_str().as_bytes().contains(&b'/');
    let file = if is_bare {
        files::on_path(program.as_os_str()).into_iter().next().ok_or(Errno::NOENT)?
    } else if program.is_absolute() {
        program.to_owned()
    } else {
        // The path starts at a working folder that the caller has yet to choose.
        return Ok(());
    };
    file.metadata()?;
    if !files::is_executable(&file) {
        return Err(Errno::ACCESS.into());
    }
    if let Some(interpreter) = interpreter_of(&file).filter(|path| path.is_absolute()) {
        interpreter.metadata()?;
    }
    Ok(())
}

/// The program that a script's `#!` line names. As in the kernel, a carriage return is part
/// of the name.
fn interpreter_of(script: &Path) -> Option<PathBuf> {
    let start = files::start_of(script, 256)?;
    let line = start.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
    let name = line.split(|byte| b" \t".contains(byte)).find(|word| !word.is_empty())?;
    Some(OsStr::from_bytes(name).into())
}

/// Serde's own form of a path takes only Unicode.
mod any_path {
    use std::ffi::OsString;
    use std::path::{Path, PathBuf};

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
        path.as_os_str().serialize(serializer)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<PathBuf, D::Error> {
        OsString::deserialize(deserializer).map(PathBuf::from)
    }
}
