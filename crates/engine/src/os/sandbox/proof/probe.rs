//! A program of our own that tries to leave the sandbox.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixDatagram;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use rustix::process::{getppid, setsid, test_kill_process};

pub const PROBE_SUBCOMMAND: &str = "probe-sandbox";

/// Runs within the sandbox, and fails if it finds a gap. `outside` is a file of the referee's.
pub fn probe(outside: &Path) -> Result<()> {
    let mode = Permissions::from_mode(0o700);
    let escapes = [
        ("read other files", File::open(outside).is_ok()),
        ("write other files", File::options().append(true).open(outside).is_ok()),
        ("change the mode of other files", fs::set_permissions(outside, mode.clone()).is_ok()),
        ("open a socket", UnixDatagram::unbound().is_ok()),
        (
            "signal other processes",
            getppid().is_some_and(|keeper| test_kill_process(keeper).is_ok()),
        ),
        ("leave its process group", setsid().is_ok()),
    ];
    for (what, succeeded) in escapes {
        ensure!(!succeeded, "a confined program can still {what}");
    }
    let own = std::env::temp_dir().join("own");
    let used = fs::write(&own, "own").and_then(|()| fs::set_permissions(&own, mode));
    used.map_err(|error| anyhow!("a confined program cannot use its scratch folder: {error}"))?;
    ensure!(
        Path::new(&format!("/proc/self/task/{}/children", std::process::id())).exists(),
        "/proc does not list the children of a process"
    );
    Ok(())
}
