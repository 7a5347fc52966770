//! A keeper's life, from its command line to its exit.

use std::ffi::OsString;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use rustix::process::{self, Pid, Signal, WaitOptions, WaitStatus, getpid, getppid};

use super::open_log::{OpenLog, remove_all_logs};
use super::tracer::Tracer;
use super::{signals, start};
use crate::os::sandbox::confinement::Confinement;
use crate::os::sandbox::invocation::{CONFINE, STOPPED, WATCH};
use crate::os::sandbox::policy::decisions::Decider;
use crate::os::sandbox::policy::limits::Limits;
use crate::os::sandbox::policy::tasks;
use crate::os::sandbox::watch::WatchOnly;
use crate::os::scratch;

/// How often a confined program's limits are checked, and whether the referee is still there.
const TICK: Duration = Duration::from_millis(100);
/// A keeper that only watches has nothing to do between stops.
const LONG_SLEEP: Duration = Duration::from_secs(3600);
const MISUSE: &str = "only the referee can start this command";

/// Runs a program, and ends as it does. `words` are the keeper's job, its settings, the
/// program and the program's arguments. This returns only if the program cannot be started.
pub fn keep(words: &[OsString]) -> Result<()> {
    let [job, settings, program, args @ ..] = words else { bail!(MISUSE) };
    let settings = settings.as_encoded_bytes();
    let command = start::command(program, args)?;
    match job.to_str() {
        Some(CONFINE) => confine(command, &serde_json::from_slice(settings)?),
        Some(WATCH) => watch(command, &serde_json::from_slice(settings)?),
        _ => bail!(MISUSE),
    }
}

/// A keeper that only watches need not kill anything: when it exits, the kernel kills all that
/// it traces.
fn watch(command: Command, settings: &WatchOnly) -> Result<()> {
    let referee = getppid();
    let log = OpenLog::new(&settings.watch)?;
    let program = start::watched(command, &settings.descriptors)?;
    // The referee's death then wakes the keeper, as a stop of the program does.
    process::set_parent_process_death_signal(Some(Signal::CHILD))?;
    let mut tracer = Tracer { program, decider: None, log: Some(log) };
    while getppid() == referee {
        match tracer.serve(LONG_SLEEP) {
            Ok(None) => {}
            Ok(Some(status)) => exit_like(status),
            Err(reason) => {
                announce_stop(&reason);
                std::process::exit(1)
            }
        }
    }
    remove_all_logs(&settings.watch);
    std::process::exit(1)
}

fn confine(command: Command, confinement: &Confinement) -> Result<()> {
    let referee = getppid();
    // The program's orphans then stay among the keeper's descendants.
    process::set_child_subreaper(Some(getpid()))?;
    // The keeper must outlive the referee, to remove the scratch folder.
    process::set_parent_process_death_signal(None)?;
    let program = start::confined(command, confinement)?;

    let end = supervise(program, confinement, referee);
    if let Err(reason) = &end {
        // The reason goes out first: clearing up can outlast the referee's patience.
        kill_all();
        announce_stop(reason);
    }
    kill_and_reap_all();
    let referee_has_gone = getppid() != referee;
    if referee_has_gone || !confinement.keep_scratch {
        scratch::remove(confinement.scratch.as_ref());
    }
    if referee_has_gone && let Some(watch) = &confinement.watch {
        remove_all_logs(watch);
    }
    match end {
        Ok(status) => exit_like(status),
        Err(_) => std::process::exit(1),
    }
}

/// Serves a confined program until it ends. The error says why it must be stopped.
fn supervise(program: Pid, confinement: &Confinement, referee: Option<Pid>) -> Result<WaitStatus> {
    let decider = Decider::new(confinement.scratch.as_ref());
    let log = confinement.watch.as_ref().map(OpenLog::new).transpose()?;
    let mut tracer = Tracer { program, decider: Some(decider), log };
    let mut limits = Limits::of(confinement);
    let mut checked = Instant::now();
    loop {
        if let Some(status) = tracer.serve(TICK.saturating_sub(checked.elapsed()))? {
            return Ok(status);
        }
        if checked.elapsed() >= TICK {
            ensure!(getppid() == referee, "the referee has gone");
            limits.check()?;
            checked = Instant::now();
        }
    }
}

fn announce_stop(reason: &anyhow::Error) {
    let line = format!("\n{STOPPED} {reason:#}\n");
    let _ = rustix::io::write(rustix::stdio::stderr(), line.as_bytes());
}

fn kill_all() {
    for process in tasks::processes() {
        let _ = process::kill_process(process, Signal::KILL);
    }
}

/// The program cannot outrun this loop: each new process needs the keeper's approval.
fn kill_and_reap_all() {
    loop {
        kill_all();
        if process::wait(WaitOptions::empty()).is_err() {
            return;
        }
    }
}

fn exit_like(program: WaitStatus) -> ! {
    if let Some(signal) = program.terminating_signal() {
        signals::die_of(signal);
    }
    std::process::exit(program.exit_status().unwrap_or(1))
}
