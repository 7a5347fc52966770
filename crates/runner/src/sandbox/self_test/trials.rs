//! Runs the probe in the sandbox, once, before any bot relies on it.

use std::fs::{self, File, Permissions};
use std::io::{Read, pipe};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixDatagram;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use rustix::process::{getppid, setsid, test_kill_process};

use super::obstacle::{Obstacle, System};
use crate::sandbox::confinement::{Confinement, PROBE_SUBCOMMAND};
use crate::sys::Exit;
use crate::sys::children::Group;
use crate::sys::files::own_program;
use crate::sys::scratch::Scratch;

/// Fails unless the sandbox works on this system. The error names the cause, and what the user can
/// do.
pub fn self_test() -> Result<()> {
    static OBSTACLE: OnceLock<Option<Obstacle>> = OnceLock::new();
    let obstacle = OBSTACLE.get_or_init(|| {
        let failure = try_confining().err()?;
        Some(Obstacle::behind(&format!("{failure:#}"), &System::inspect()))
    });
    match obstacle {
        None => Ok(()),
        Some(Obstacle { cause, help }) => {
            Err(anyhow!("the sandbox cannot be used here: {cause}\nhelp: {help}"))
        }
    }
}

fn try_confining() -> Result<()> {
    let outside = Scratch::new()?;
    let private_file = outside.path().join("private");
    fs::write(&private_file, "private")?;
    let scratch = Scratch::new()?;
    let confinement = Confinement {
        readable: vec![own_program()?.into()],
        scratch: scratch.path().into(),
        disk: 1 << 20,
        ..Confinement::default()
    };
    let mut command = confinement.command(&own_program()?)?;
    command.arg(PROBE_SUBCOMMAND).arg(&private_file);
    run(command)
}

/// Runs a command to completion. If it fails, the error holds its standard error.
fn run(mut command: Command) -> Result<()> {
    let (mut errors, their_end) = pipe()?;
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(their_end);
    let group = Group::spawn_supervisor(command)?;
    let mut said = String::new();
    errors.read_to_string(&mut said)?;
    loop {
        match group.exit() {
            Some(Exit::Status(0)) => return Ok(()),
            Some(exit) if said.is_empty() => bail!("its probe {exit}"),
            Some(_) => bail!("{}", said.trim().trim_start_matches("error: ")),
            None => std::thread::sleep(Duration::from_micros(200)),
        }
    }
}

/// Runs inside the sandbox, and fails if a forbidden action succeeds or a required one fails.
/// `outside` is a file that the sandbox must protect.
pub fn probe(outside: &Path) -> Result<()> {
    let mode = Permissions::from_mode(0o700);
    let escapes = [
        ("read other files", File::open(outside).is_ok()),
        ("write other files", File::options().append(true).open(outside).is_ok()),
        ("change the mode of other files", fs::set_permissions(outside, mode.clone()).is_ok()),
        ("open a socket", UnixDatagram::unbound().is_ok()),
        (
            "signal other processes",
            getppid().is_some_and(|supervisor| test_kill_process(supervisor).is_ok()),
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
