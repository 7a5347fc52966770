//! From the command line and the tournament file to a checked plan.
//!
//! Flags and file keys both become [`Settings`], which remember where each value
//! came from. One piece of code then checks them, and its errors point at the line
//! or the flag.

pub mod entrants;
mod event;
mod file;
pub mod folder;
pub mod options;
mod problem;
pub mod rules;
mod settings;
mod spec;
mod tournament;
pub mod values;

pub use event::check_computable;
use ishitori_engine::plan::{DEFAULT_MOVE_TIME_MS, Limits};
pub use problem::Problem;
pub use settings::{Setting, Settings};
pub use tournament::{Request, Tournament};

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
