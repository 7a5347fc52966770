//! Running a compiler, or another tool, to its end.

use std::io::pipe;
use std::process::Stdio;
use std::time::{Duration, Instant};

use ishitori_analysis::asking::{Fault, FaultKind, Stop};

use super::recipe::Launch;
use super::spawner::{Spawner, TheirEnds};
use crate::os::children::Exit;
use crate::os::pipes::{Pipes, Wake};
use crate::os::signals;
use crate::players::process::{PipeState, Process};

const MEMORY: u64 = 4 << 30;
const MOST_OUTPUT: usize = 16 << 20;
/// A compiler's first errors matter most.
const LINES_SHOWN: usize = 40;
const LONGEST_LINE: usize = 400;

/// Gives all that the tool has printed, on either stream. Its failure is the bot's.
pub fn run_tool(spawner: &Spawner, launch: &Launch, limit: Duration) -> Result<String, Stop> {
    let mut process = start(spawner, launch)?;
    let began = Instant::now();
    let mut printed = Vec::new();
    let outcome = process.supervise(limit, |pipes| {
        let before = printed.len();
        let is_open = pipes.read(&mut printed)?;
        let answered = printed.len() > before && began.elapsed() < limit;
        printed.truncate(MOST_OUTPUT);
        Ok(match is_open {
            true => PipeState::Waiting { answered, wake: Wake::OnOutput },
            false => PipeState::Done(()),
        })
    });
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
    spawner.advise(&mut fault);
    Err(fault.into())
}

fn start(spawner: &Spawner, launch: &Launch) -> Result<Process, Stop> {
    let (output, their_output) = pipe()?;
    let theirs = TheirEnds {
        input: Stdio::null(),
        output: their_output.try_clone()?.into(),
        errors: their_output.into(),
        inherited: Vec::new(),
    };
    // What a compiler reads is known from its own list, and it writes only to its build folder.
    let unwatched = Spawner { watch: None, copied_folder: None, ..spawner.clone() };
    unwatched.spawn(launch, theirs, Pipes::new(None, output, None)?, Some(MEMORY))
}

fn first_errors(printed: &str) -> String {
    let is_cargo_progress = |line: &str| line.starts_with("{\"reason\"");
    let lines = printed.lines().filter(|line| !is_cargo_progress(line)).take(LINES_SHOWN);
    let lines: Vec<String> = lines.map(|line| line.chars().take(LONGEST_LINE).collect()).collect();
    lines.join("\n")
}
