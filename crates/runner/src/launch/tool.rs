//! Runs a compiler or another tool to completion.

use std::time::{Duration, Instant};

use ishitori_analysis::asking::{Fault, FaultKind, Stop};

use super::recipe::Launch;
use super::spawner::Spawner;
use crate::process::{Pending, Process, Watchdog};
use crate::sys::Exit;
use crate::sys::signals;
use crate::sys::{Wake, Wiring};

const MEMORY: u64 = 4 << 30;
const MOST_OUTPUT: usize = 16 << 20;
/// A compiler's first errors matter most.
const LINES_SHOWN: usize = 40;
const LONGEST_LINE: usize = 400;

/// Runs a tool, and returns its combined stdout and stderr. A failure counts as the bot's fault.
pub fn run_tool(spawner: &Spawner, launch: &Launch, limit: Duration) -> Result<String, Stop> {
    // A compiler writes only to its build folder, so it needs no copy of the bot's.
    let copied_folder = spawner.copied_folder.clone().filter(|_| launch.writable.is_none());
    let spawner = Spawner { copied_folder, ..spawner.clone() };
    let mut process = spawner.spawn(launch, Wiring::OutputOnly, Some(MEMORY))?;
    let mut printed = Vec::new();
    let outcome = read_to_end(&mut process, limit, &mut printed);
    let printed = String::from_utf8_lossy(&printed).into_owned();
    let exit = process.await_exit(Instant::now() + Duration::from_secs(1));
    let detail = match (outcome, exit) {
        (Err(Stop::Halt(error)), _) => return Err(Stop::Halt(error)),
        (_, Some(Exit::Status(0))) => return Ok(printed),
        (Err(Stop::Fault(fault)), _) if fault.kind == FaultKind::Memory => {
            "it does not build within 4 GiB of memory".into()
        }
        (_, None) => format!("it does not build within {}", humantime::format_duration(limit)),
        _ => "it does not build".into(),
    };
    signals::check()?;
    let mut fault =
        Fault { stderr: first_errors(&printed), ..Fault::new(FaultKind::Crash, detail) };
    process.annotate(&mut fault);
    Err(fault.into())
}

fn read_to_end(process: &mut Process, limit: Duration, printed: &mut Vec<u8>) -> Result<(), Stop> {
    let state = process.state.clone();
    let mut watchdog = Watchdog::new(limit, &state);
    while process.pipes.read(printed)? {
        printed.truncate(MOST_OUTPUT);
        watchdog.wait(process, Pending::Waiting { answered: false, wake: Wake::OnOutput })?;
    }
    Ok(())
}

fn first_errors(printed: &str) -> String {
    let is_cargo_progress = |line: &str| line.starts_with("{\"reason\"");
    let lines = printed.lines().filter(|line| !is_cargo_progress(line)).take(LINES_SHOWN);
    let lines: Vec<String> = lines.map(|line| line.chars().take(LONGEST_LINE).collect()).collect();
    lines.join("\n")
}
