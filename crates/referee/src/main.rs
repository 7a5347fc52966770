//! The Ishitori referee's command line. A command turns flags into a plan with `config`,
//! makes one call of the engine, and shows the result with `render`.

mod commands;
mod config;
mod exit_status;
mod scaffold;
mod terminal;

use exit_status::ExitStatus;
use ishitori_engine::os::signals::{self, Interrupted};
use terminal::output;

fn main() {
    let status = match commands::dispatch() {
        Ok(ExitStatus::Passed) => 0,
        Ok(ExitStatus::Failed) => 1,
        Err(error) if error.is::<output::Closed>() => 0,
        Err(error) if error.is::<Interrupted>() => signals::STATUS,
        Err(error) => {
            // A problem in a file is drawn with a label of its own.
            output::say("error", format!("{error:#}").trim_start_matches("error: "));
            2
        }
    };
    ishitori_engine::os::children::exit(status)
}
