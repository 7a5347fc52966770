//! Trying the sandbox and the watch, once each, before a bot relies on them.

use std::fs;
use std::io::{Read, pipe};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};

use super::obstacle::{Obstacle, System};
use super::probe::PROBE_SUBCOMMAND;
use crate::os::children::{Exit, Group};
use crate::os::files::own_program;
use crate::os::sandbox::confinement::Confinement;
use crate::os::sandbox::opened::OpenedFiles;
use crate::os::scratch::Scratch;

/// Fails unless this system keeps the sandbox's promise. The error names the cause, and
/// what the user can do.
pub fn prove() -> Result<()> {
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

/// Whether a keeper can log the files that a program opens, on this system.
pub fn can_watch() -> bool {
    static WORKS: OnceLock<bool> = OnceLock::new();
    cfg!(target_os = "linux") && *WORKS.get_or_init(|| try_watching().is_ok())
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

fn try_watching() -> Result<()> {
    let folder = Scratch::new()?;
    let file = folder.path().join("data");
    fs::write(&file, "")?;
    let opened = OpenedFiles::new()?;
    let mut command = opened.watch(folder.path()).command("/bin/sh".as_ref(), Vec::new())?;
    command.args(["-c", ": <data"]).current_dir(folder.path());
    run(command)?;
    ensure!(opened.take_new() == [file], "the file was not logged");
    Ok(())
}

/// Runs a command to its end. If it fails, the error is what it said.
fn run(mut command: Command) -> Result<()> {
    let (mut errors, their_end) = pipe()?;
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(their_end);
    let group = Group::spawn(command, Vec::new())?;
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
