//! Decides whether a script is a function or a program.
//!
//! A script that defines the function is a function. Any other is a program if it completes the
//! handshake in a trial run inside the sandbox. So a script's main block never runs with the user's
//! privileges merely on a guess.

use std::time::Duration;

use anyhow::Result;
use ishitori_analysis::asking::{Fault, FaultKind, Startup};
use ishitori_analysis::plan::{Admission, BotSpec, ScriptKind};

use crate::languages::Launches;
use crate::launch::{Launch, LaunchKind};
use crate::transport::{Start, Started};

/// A trial run's input is closed if it has not answered within this time.
const PATIENCE: Duration = Duration::from_millis(500);

const IF_PROGRAM: &str = "add --kind program, if it speaks the line protocol";

/// Starts a bot for the first time, and returns the launch that turned out to fit it. `base` holds
/// the usual launch.
pub fn first_start<'a>(
    spec: &BotSpec,
    launches: &'a Launches,
    base: &Start,
) -> Result<(&'a Launch, Started)> {
    let start =
        |launch: &'a Launch| Ok((launch, Start { launch: launch.clone(), ..base.clone() }.run()?));
    let try_as_program = |launch| trial_run(base, launch);
    let Launches { usual, as_program, .. } = launches;

    match (spec.declared_kind(), as_program) {
        (Some(ScriptKind::Program), Some(program)) => start(program),
        (Some(ScriptKind::Program), None) if usual.kind != LaunchKind::Program => {
            let fault = Fault::new(FaultKind::Crash, "it cannot be run as a program");
            Ok((usual, fault.or_for_teacher("leave out --kind").into()))
        }
        (None, Some(program)) => {
            let (host, mut loaded) = start(usual)?;
            if let Startup::Failed(fault) = &mut loaded.startup {
                match try_as_program(program)? {
                    Outcome::IsProgram => return start(program),
                    outcome => {
                        *fault = outcome.add_to(fault.clone(), loaded.report.lacks_function())
                    }
                }
            }
            Ok((host, loaded))
        }
        // A source that was merely found in a folder of bots may be an unrelated program.
        (None, None)
            if usual.kind == LaunchKind::Program && spec.admission == Admission::Tentative =>
        {
            match try_as_program(usual)? {
                Outcome::IsProgram => start(usual),
                Outcome::Failed(fault) => Ok((usual, fault.into())),
                Outcome::NoSandbox => {
                    let detail = "it is not run on a guess, since this system has no sandbox";
                    Ok((usual, Fault::failure(detail, "enter it with --bot").into()))
                }
            }
        }
        _ => start(usual),
    }
}

enum Outcome {
    IsProgram,
    Failed(Fault),
    NoSandbox,
}

fn trial_run(base: &Start, program: &Launch) -> Result<Outcome> {
    // Unbuffered, an interactive game or a training run is detected at its first print.
    let program = program.clone().with_env("PYTHONUNBUFFERED", "1");
    let Some((spawner, launch)) = base.spawner.for_trial_run(&program) else {
        return Ok(Outcome::NoSandbox);
    };
    let started =
        Start { spawner, launch, close_input_after: Some(PATIENCE), ..base.clone() }.run()?;
    Ok(match started.startup {
        Startup::Failed(fault) => Outcome::Failed(fault),
        Startup::Ready(_) | Startup::Declined(_) => Outcome::IsProgram,
    })
}

impl Outcome {
    /// Extends the fault from loading a script as a function with the result of its trial run.
    fn add_to(self, as_function: Fault, lacks_function: bool) -> Fault {
        match self {
            Outcome::Failed(as_program) if lacks_function && has_crashed(&as_program) => {
                both(&as_function, as_program).or_for_teacher(IF_PROGRAM)
            }
            _ if lacks_function => as_function.or_for_teacher(IF_PROGRAM),
            _ => as_function,
        }
    }
}

/// Whether a script crashed in its trial run, as opposed to exiting normally or printing prose.
fn has_crashed(as_program: &Fault) -> bool {
    as_program.kind == FaultKind::Crash && !as_program.detail.ends_with("status 0")
}

/// The fault of a script that lacks the function, and has failed as a program too.
fn both(as_function: &Fault, as_program: Fault) -> Fault {
    let join =
        |hints: [Option<&str>; 2]| Some(Vec::from_iter(hints.into_iter().flatten()).join(". Or "));
    Fault {
        detail: format!("{}, and as a program {}", as_function.detail, as_program.detail),
        hint: join([as_function.hint.as_deref(), as_program.hint.as_deref()]),
        student_hint: join([as_function.hint_for_student(), as_program.hint_for_student()]),
        ..as_program
    }
}
