//! Starting a program as the keeper's traced child.

#![allow(unsafe_code)]

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, PipeReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result};
use landlock::RulesetCreated;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};

use super::{ptrace, signals};
use crate::os::files::own_program;
use crate::os::sandbox::confinement::Confinement;
use crate::os::sandbox::invocation::NO_TRACING;
use crate::os::sandbox::policy::{files, filter};

// The statuses with which a shell reports a program that did not start.
const CANNOT_RUN: i32 = 126;
const NOT_FOUND: i32 = 127;

pub fn command(program: &OsStr, args: &[OsString]) -> Result<Command> {
    let mut command = Command::new(program);
    if program == own_program()? {
        command.arg0("referee");
    }
    command.args(args);
    Ok(command)
}

/// Starts a program under the rules of its confinement.
pub fn confined(command: Command, confinement: &Confinement) -> Result<Pid> {
    let is_meant_for_program = |number: &i32| confinement.descriptors.contains(number);
    close_inherited(open_descriptors().into_iter().filter(|number| !is_meant_for_program(number)));
    let rules = files::rules(confinement)?;
    spawn(command, &confinement.descriptors, || confine_self(rules, confinement))
}

/// Starts a program that stops for the keeper at each open, and is otherwise free.
pub fn watched(command: Command, descriptors: &[i32]) -> Result<Pid> {
    spawn(command, descriptors, filter::trap_opens)
}

/// Forks a child that waits until it is traced, calls `prepare`, and becomes the program.
/// `Command::spawn` will not do: it returns only after the `exec`, which is too late to trace.
fn spawn(
    command: Command,
    descriptors: &[i32],
    prepare: impl FnOnce() -> Result<()>,
) -> Result<Pid> {
    let (gate, mut opener) = io::pipe()?;
    // SAFETY: this process has one thread, so its child may do anything.
    let forked = unsafe { libc::fork() };
    if forked < 0 {
        return Err(io::Error::last_os_error()).context("cannot start a process");
    }
    let Some(child) = Pid::from_raw(forked) else {
        drop(opener);
        let status = become_program(command, gate, prepare);
        // SAFETY: the call ends the child, and leaves the keeper's buffers alone.
        unsafe { libc::_exit(status) }
    };
    if let Err(error) = ptrace::seize(child) {
        let _ = process::kill_process(child, Signal::KILL);
        let _ = process::waitpid(Some(child), WaitOptions::empty());
        return Err(error).context(NO_TRACING);
    }
    signals::block_all();
    release_pipes(descriptors)?;
    opener.write_all(&[0])?;
    Ok(child)
}

/// Runs in the child. It returns only on failure, with the status to exit with.
fn become_program(
    mut command: Command,
    mut gate: PipeReader,
    prepare: impl FnOnce() -> Result<()>,
) -> i32 {
    if gate.read_exact(&mut [0]).is_err() {
        return CANNOT_RUN;
    }
    if let Err(error) = prepare() {
        complain(&format!("{error:#}"));
        return CANNOT_RUN;
    }
    let error = command.exec();
    complain(&format!("cannot run {}: {error}", command.get_program().display()));
    if error.kind() == io::ErrorKind::NotFound { NOT_FOUND } else { CANNOT_RUN }
}

/// Writes to the program's standard error, which the referee reads.
fn complain(error: &str) {
    let _ = rustix::io::write(rustix::stdio::stderr(), format!("error: {error}\n").as_bytes());
}

fn confine_self(rules: RulesetCreated, confinement: &Confinement) -> Result<()> {
    let inherited = process::getrlimit(Resource::Fsize).current.unwrap_or(u64::MAX);
    let largest_file = Some(inherited.min(confinement.disk));
    process::setrlimit(Resource::Fsize, Rlimit { current: largest_file, maximum: largest_file })?;
    // Root keeps only its right to read, which Landlock then narrows.
    let mut held = capabilities(None)?;
    held.permitted &= CapabilitySet::DAC_READ_SEARCH;
    held.effective = held.permitted;
    held.inheritable = CapabilitySet::empty();
    set_capabilities(None, held)?;
    files::enforce(rules)?;
    filter::confine()?;
    if confinement.watch.is_some() {
        filter::trap_opens()?;
    }
    Ok(())
}

/// Closes the keeper's copies of the program's pipes, so that the referee sees it when the
/// program closes one. Standard error stays open, for the keeper's last line.
fn release_pipes(descriptors: &[i32]) -> Result<()> {
    close_inherited(descriptors.iter().copied());
    let nothing = File::options().read(true).write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdin(&nothing)?;
    rustix::stdio::dup2_stdout(&nothing)?;
    Ok(())
}

fn open_descriptors() -> Vec<i32> {
    let entries = fs::read_dir("/proc/self/fd").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

/// Closes descriptors that the keeper was started with, but not the standard three.
fn close_inherited(numbers: impl Iterator<Item = i32>) {
    for number in numbers.filter(|&number| number > 2) {
        // SAFETY: it was inherited, so nothing in this process owns it.
        unsafe { libc::close(number) };
    }
}
