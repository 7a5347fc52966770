//! From the command line and the tournament file to a checked plan.
//!
//! Flags and file keys both become [`Settings`], which remember where each value
//! came from. One piece of code then checks them, and its errors point at the line
//! or the flag.

mod choice;
mod drafts;
pub mod entrants;
mod event;
mod file;
pub mod folder;
mod keys;
pub mod options;
mod problem;
pub mod rules;
mod settings;
mod spec;
mod sweep;
mod tournament;
pub mod values;

pub use choice::{GameChoice, game_of, is_tournament_file};
pub use event::check_computable;
pub use problem::Problem;
pub use settings::{Setting, Settings};
pub use tournament::{Request, Tournament, USUAL_FILE};

use std::path::Path;

use ishitori_analysis::plan::{Bot, DEFAULT_MOVE_TIME_MS, Limits, Word};

pub fn limits(settings: &Settings) -> Result<Limits, Problem> {
    Ok(Limits {
        start_time_ms: settings
            .parse("start_time", values::millis)?
            .unwrap_or(Limits::DEFAULT.start_time_ms),
        memory: settings.parse("memory", values::memory)?.unwrap_or(Limits::DEFAULT.memory),
        max_faults: settings
            .parse("max_faults", values::max_faults)?
            .unwrap_or(Limits::DEFAULT.max_faults),
    })
}

pub fn move_time_ms(settings: &Settings) -> Result<u32, Problem> {
    Ok(settings.parse("move_time", values::millis)?.unwrap_or(DEFAULT_MOVE_TIME_MS))
}

/// Puts bots in the sandbox, if the file in `dir` or the flags ask for it.
pub fn confine(
    bots: &mut [Bot],
    file: &Settings,
    dir: &Path,
    flags: &Settings,
) -> Result<(), Problem> {
    let mut readable = Vec::new();
    for (settings, dir) in [(file, dir), (flags, Path::new(""))] {
        for path in settings.get("allow_read").map_or(&[][..], Setting::items) {
            let missing =
                |error| path.problem(format!("cannot open it: {error}")).help("correct the path");
            readable.push(Word::from(dir.join(path.text()?).canonicalize().map_err(missing)?));
        }
    }
    let switch = |text: &str| values::keyword(text, &[("true", true), ("false", false)]);
    if flags.parse("sandbox", switch)?.or(file.parse("sandbox", switch)?) == Some(true) {
        bots.iter_mut().for_each(|bot| bot.sandbox = Some(readable.clone()));
    } else if let Some(path) = flags.get("allow_read") {
        return Err(path
            .problem("there is no sandbox to open")
            .help("add --sandbox; without it, bots read all that you can"));
    }
    Ok(())
}
