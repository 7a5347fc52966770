//! Starting a program as the supervisor's traced child.

#![allow(unsafe_code)]

use std::fs::{self, File};
use std::io::{self, PipeReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result};
use landlock::RulesetCreated;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};

use super::{ptrace, signals};
use crate::sandbox::confinement::Confinement;
use crate::sandbox::confinement::NO_TRACING;
use crate::sandbox::policy::{files, filter};

// The statuses with which a shell reports a program that did not start.
const CANNOT_RUN: i32 = 126;
const NOT_FOUND: i32 = 127;

/// Forks a child that waits until it is traced, confines itself, and then execs the program.
/// `Command::spawn` will not do: it returns only after the `exec`, which is too late to trace.
pub fn confined(command: Command, confinement: &Confinement) -> Result<Pid> {
    close_inherited_descriptors();
    let rules = files::rules(confinement)?;
    let (gate, mut opener) = io::pipe()?;
    // SAFETY: this process has one thread, so its child may do anything.
    let forked = unsafe { libc::fork() };
    if forked < 0 {
        return Err(io::Error::last_os_error()).context("cannot start a process");
    }
    let Some(child) = Pid::from_raw(forked) else {
        drop(opener);
        let status = become_program(command, gate, || confine_self(rules, confinement));
        // SAFETY: `_exit` terminates the child without flushing the supervisor's buffers.
        unsafe { libc::_exit(status) }
    };
    if let Err(error) = ptrace::seize(child) {
        let _ = process::kill_process(child, Signal::KILL);
        let _ = process::waitpid(Some(child), WaitOptions::empty());
        return Err(error).context(NO_TRACING);
    }
    signals::block_all();
    release_pipes()?;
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
    // Drop all capabilities but `CAP_DAC_READ_SEARCH`. Landlock still limits what root can read.
    let mut held = capabilities(None)?;
    held.permitted &= CapabilitySet::DAC_READ_SEARCH;
    held.effective = held.permitted;
    held.inheritable = CapabilitySet::empty();
    set_capabilities(None, held)?;
    files::enforce(rules)?;
    filter::confine()
}

/// Closes the supervisor's copies of the program's pipes, so that the referee sees it when the
/// program closes one. Standard error stays open, for the supervisor's last line.
fn release_pipes() -> Result<()> {
    let nothing = File::options().read(true).write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdin(&nothing)?;
    rustix::stdio::dup2_stdout(&nothing)?;
    Ok(())
}

/// Closes the descriptors beyond the standard three that the referee's own parent has leaked.
fn close_inherited_descriptors() {
    let entries = fs::read_dir("/proc/self/fd").into_iter().flatten().flatten();
    let open: Vec<i32> =
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for number in open.into_iter().filter(|&number| number > 2) {
        // SAFETY: it was inherited, so nothing in this process owns it.
        unsafe { libc::close(number) };
    }
}
