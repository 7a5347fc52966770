//! The limits on bots: time, memory, faults and the sandbox.

use std::path::{Path, PathBuf};

use ishitori_analysis::plan::{DEFAULT_MOVE_TIME_MS, Limits};

use super::input::problem::Problem;
use super::input::settings::{Setting, Settings};
use super::input::values;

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

/// The paths that bots may read besides their own files, or `None` if neither `file` nor `flags`
/// asks for the sandbox. Paths in `file` are relative to `dir`.
pub fn sandbox(
    file: &Settings,
    dir: &Path,
    flags: &Settings,
) -> Result<Option<Vec<PathBuf>>, Problem> {
    let mut readable = Vec::new();
    for (settings, dir) in [(file, dir), (flags, Path::new(""))] {
        for path in settings.get("allow_read").map_or(&[][..], Setting::items) {
            let missing =
                |error| path.problem(format!("cannot open it: {error}")).help("correct the path");
            readable.push(dir.join(path.text()?).canonicalize().map_err(missing)?);
        }
    }
    if flags.parse("sandbox", values::switch)?.or(file.parse("sandbox", values::switch)?)
        == Some(true)
    {
        return Ok(Some(readable));
    }
    match flags.get("allow_read") {
        Some(path) => Err(path
            .problem("there is no sandbox to open")
            .help("add --sandbox; without it, bots read all that you can")),
        None => Ok(None),
    }
}
