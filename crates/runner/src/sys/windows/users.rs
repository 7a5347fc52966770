//! Windows has no way to run a bot as another user without that user's password.

use std::io;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};
use ishitori_analysis::plan::UserIds;

/// Always fails, so the other functions in this module are never called.
pub fn unprivileged(_name: &str) -> Result<UserIds> {
    bail!("it needs Linux or macOS")
}

pub fn run_as(_: &mut Command, _: UserIds) {}

pub fn give_folder(_: &Path, _: UserIds) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn let_all_read(_: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
