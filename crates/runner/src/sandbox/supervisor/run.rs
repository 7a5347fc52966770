//! The supervisor's entry point and main loop.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use rustix::process::{self, Pid, Signal, WaitOptions, WaitStatus, getpid, getppid};

use super::tracer::Tracer;
use super::{signals, start};
use crate::sandbox::confinement::{Confinement, STOPPED};
use crate::sandbox::policy::decisions::Decider;
use crate::sandbox::policy::limits::Limits;
use crate::sandbox::policy::tasks;
use crate::sys::{children, scratch};

/// How often a confined program's limits are checked, and whether the referee is still there.
const TICK: Duration = Duration::from_millis(100);

/// Runs a program confined, and exits with its status. `words` are the referee's process id and the
/// confinement as JSON, the program and the program's arguments. This returns only if the program
/// cannot be started.
pub fn supervise(words: &[OsString]) -> Result<()> {
    let [settings, program, args @ ..] = words else {
        bail!("only the referee can start this command")
    };
    let (referee, confinement): &(i32, Confinement) =
        &serde_json::from_slice(settings.as_encoded_bytes())?;
    let mut command = children::command(program.as_ref());
    command.args(args);
    let referee = Pid::from_raw(*referee);
    children::disable_core_dumps()?;
    // The program's orphans then stay among the supervisor's descendants.
    process::set_child_subreaper(Some(getpid()))?;
    let program = start::confined(command, confinement)?;

    let end = serve(program, confinement, referee);
    if let Err(reason) = &end {
        // Report the reason first: the referee may stop waiting before the cleanup is done.
        kill_all();
        announce_stop(reason);
    }
    kill_and_reap_all();
    if getppid() != referee || !confinement.keep_scratch {
        scratch::remove(confinement.scratch.as_ref());
    }

    match end {
        Ok(status) => exit_like(status),
        Err(_) => std::process::exit(1),
    }
}

/// Supervises a confined program until it exits. The error says why it must be killed.
fn serve(program: Pid, confinement: &Confinement, referee: Option<Pid>) -> Result<WaitStatus> {
    let decider = Decider::new(confinement.scratch.as_ref());

    let mut tracer = Tracer { program, decider };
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

/// The program cannot outrun this loop: each new process needs the supervisor's approval.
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
