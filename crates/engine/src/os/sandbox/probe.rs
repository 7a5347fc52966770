//! Proving the sandbox, on a program of our own that tries to leave it.

use std::fs::{self, File, Permissions};
use std::io::{Read, pipe};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixDatagram;
use std::path::Path;
use std::process::Stdio;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use rustix::process::{getppid, setsid, test_kill_process};

use super::{Confinement, Scratch};
use crate::os::children::{Exit, Group};
use crate::os::files::own_program;

pub const PROBE_SUBCOMMAND: &str = "probe-sandbox";

/// Fails unless this system keeps the sandbox's promise.
pub fn prove() -> Result<()> {
    static OUTCOME: OnceLock<Result<(), String>> = OnceLock::new();
    let outcome = OUTCOME.get_or_init(|| run_probe().map_err(|error| format!("{error:#}")));
    outcome.clone().map_err(|lack| {
        anyhow!(
            "the sandbox cannot be used here: {lack}\n\
             help: it needs Linux 5.15 or later with Landlock among its security modules \
             (`lsm=`), and seccomp; a container must allow their system calls"
        )
    })
}

fn run_probe() -> Result<()> {
    let (outside, scratch) = (Scratch::new()?, Scratch::new()?);
    let file = outside.path().join("private");
    fs::write(&file, "private")?;
    let mut confinement =
        Confinement { scratch: scratch.path().into(), disk: 1 << 20, ..Confinement::default() };
    confinement.readable.push(own_program()?.into());
    let (mut command, (mut errors, theirs)) = (confinement.command(&own_program()?)?, pipe()?);
    command
        .arg(PROBE_SUBCOMMAND)
        .arg(&file)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(theirs);
    let (group, mut said) = (Group::spawn(command, Vec::new())?, String::new());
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

/// Runs confined, with a file of the referee's that lies outside.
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
