//! The Ishitori referee's command line. A command turns flags into a plan with `config`,
//! makes one call to do its work, and shows the result with `render`.

mod commands;
mod config;
mod exit_status;
mod scaffold;
mod terminal;

use exit_status::ExitStatus;
use ishitori_runner::sys::signals::{self, Interrupted};
use terminal::output;

fn main() {
    let status = match commands::dispatch() {
        Ok(ExitStatus::Passed) => 0,
        Ok(ExitStatus::Failed) => 1,
        Err(error) if error.is::<output::Closed>() => 0,
        Err(error) if error.is::<Interrupted>() => signals::STATUS,
        Err(error) => {
            // A problem in a file is rendered with its own `error: ` prefix, so avoid printing two.
            output::say("error", format!("{error:#}").trim_start_matches("error: "));
            2
        }
    };
    ishitori_runner::sys::signals::exit(status)
}
