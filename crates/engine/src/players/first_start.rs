//! Starting a bot for the first time, which decides whether a script is a function or a program.
//!
//! Unless its user has said which, a script is first loaded as a function. It is a program if it
//! answers the rules in a rehearsal. So the main code of a script that has the function never runs
//! with its user's rights on a guess.

use anyhow::Result;
use ishitori_analysis::asking::{Fault, FaultKind};
use ishitori_analysis::plan::{GameSettings, ScriptKind};

use super::entrant::Entrant;
use super::languages::Ways;
use super::launch::Launch;
use super::protocol::Start;
use super::rehearsal::{Rehearsal, rehearse};

const NOT_TRIED_AS_PROGRAM: &str = "may also speak the line protocol, which could not be tried \
                                    safely here, so its function plays";
const IF_NOT_TRIED: &str = "--kind program runs it as a program";
const NO_ANSWER_AS_PROGRAM: &str =
    "it did not answer the rules when it was tried as a program, so its function plays";
const IF_NO_ANSWER: &str = "--kind program shows why, and --kind function skips the trial";

/// Starts a bot in the way that proves to be its own, and has the entrant keep to that.
pub fn first_start(entrant: &Entrant, ways: &Ways, settings: &GameSettings) -> Result<Start> {
    match (&ways.host, entrant.declared_kind()) {
        (_, Some(ScriptKind::Program)) if ways.programs.is_empty() => Ok(Start::Failed(
            Fault::new(FaultKind::Crash, "it cannot be run as a program")
                .or_for_teacher("leave out --kind"),
        )),
        (None, _) | (_, Some(ScriptKind::Program)) => as_program(entrant, ways, settings),
        (Some(host), None) if !ways.programs.is_empty() => {
            as_observed(entrant, host, ways, settings)
        }
        (Some(host), _) => Ok(entrant.keep_to(host, entrant.open(host, settings, false)?)),
    }
}

/// Tries each way to run a program until one answers. If none does, this tells how the first went.
fn as_program(entrant: &Entrant, ways: &Ways, settings: &GameSettings) -> Result<Start> {
    let mut first_failure = None;
    for program in &ways.programs {
        let opened = entrant.open(program, settings, false)?;
        match opened.start {
            // One that is only slow, or does not flush, has found its interpreter.
            Start::Silent(fault) if fault.kind != FaultKind::Timeout || first_failure.is_some() => {
                first_failure.get_or_insert(fault);
            }
            _ => return Ok(entrant.keep_to(program, opened)),
        }
    }
    Ok(Start::Silent(first_failure.expect("a bot without a host has a program")))
}

fn as_observed(
    entrant: &Entrant,
    host: &Launch,
    ways: &Ways,
    settings: &GameSettings,
) -> Result<Start> {
    let loaded = entrant.open(host, settings, true)?;
    // A script that has ended its host may have started another program in its place.
    let may_be_program = loaded.seen.as_ref().is_none_or(|seen| seen.may_be_program == Some(true));
    let lacks_function = loaded.seen.as_ref().is_some_and(|seen| seen.lacks_function == Some(true));
    let has_function = matches!(loaded.start, Start::Ready(_) | Start::Declined(_));
    if has_function && !may_be_program {
        return Ok(entrant.keep_to(host, loaded));
    }
    let rehearsal = rehearse(&ways.programs, &entrant.spawner, settings, &entrant.bot.options)?;
    let is_program = match rehearsal {
        Rehearsal::AnswersTheRules => true,
        // A script without the function can be nothing else.
        Rehearsal::Impossible => lacks_function,
        Rehearsal::WasRefused => lacks_function && may_be_program,
        Rehearsal::DoesNotAnswer(_) => false,
    };
    if is_program {
        let lack = failure_of(loaded.start).filter(|_| lacks_function);
        return Ok(match (as_program(entrant, ways, settings)?, lack) {
            (Start::Silent(silence), Some(lack)) => Start::Silent(neither(&lack, silence)),
            (start, _) => start,
        });
    }
    let start = entrant.keep_to(host, loaded);
    Ok(match (rehearsal, start) {
        (Rehearsal::DoesNotAnswer(_), start) if has_function => {
            entrant.note_with_advice(NO_ANSWER_AS_PROGRAM.into(), IF_NO_ANSWER);
            start
        }
        (_, start) if has_function => {
            entrant
                .spawner
                .owner
                .warn_once("kind", &format!("{NOT_TRIED_AS_PROGRAM}; {IF_NOT_TRIED}"));
            entrant.note_with_advice(format!("it {NOT_TRIED_AS_PROGRAM}"), IF_NOT_TRIED);
            start
        }
        (Rehearsal::DoesNotAnswer(silence), Start::Failed(lack))
            if lacks_function && may_be_program =>
        {
            with_other_kind_in_mind(Start::Failed(neither(&lack, silence)))
        }
        (Rehearsal::DoesNotAnswer(_), start) => start,
        (Rehearsal::Impossible, start) if !may_be_program => start,
        (_, start) => with_other_kind_in_mind(start),
    })
}

fn failure_of(start: Start) -> Option<Fault> {
    match start {
        Start::Failed(fault) | Start::Silent(fault) => Some(fault),
        Start::Ready(_) | Start::Declined(_) => None,
    }
}

/// The fault of a script that lacks the function, and has failed as a program too.
fn neither(lack: &Fault, silence: Fault) -> Fault {
    let hints: Vec<&str> = silence.hint.iter().chain(&lack.hint).map(String::as_str).collect();
    let for_student = [&silence, lack].map(Fault::hint_for_student).into_iter().flatten();
    Fault {
        student_hint: Some(Vec::from_iter(for_student).join(". Or ")),
        detail: format!("{}, and as a program {}", lack.detail, silence.detail),
        hint: Some(hints.join(". Or ")),
        ..silence
    }
}

/// Adds to the failure to load a script that it may be a program.
fn with_other_kind_in_mind(mut start: Start) -> Start {
    if let Start::Failed(fault) | Start::Silent(fault) = &mut start {
        *fault = fault.clone().or_for_teacher("add --kind program, if it speaks the line protocol");
    }
    start
}
