//! The keeper, on systems other than Linux.

use std::ffi::OsString;

pub fn keep(_: &[OsString]) -> anyhow::Result<()> {
    anyhow::bail!("it needs Linux")
}
