//! The Ishitori referee. Data flows one way through its modules:
//! `config` → `plan` → `bots` → `games` → `tally` → `report`.

mod analysis;
mod bots;
mod commands;
mod config;
mod encoding;
mod games;
mod notation;
mod os;
mod output;
mod plan;
mod record;
mod report;
mod score;
mod sync;
mod tally;
#[cfg(test)]
mod testing;
mod text;

use commands::Verdict;
use os::signals::{self, Interrupted};

fn main() {
    let status = match commands::dispatch() {
        Ok(Verdict::Passed) => 0,
        Ok(Verdict::Failed) => 1,
        Err(error) if error.is::<output::Closed>() => 0,
        Err(error) if error.is::<Interrupted>() => signals::STATUS,
        Err(error) => {
            // A problem in a file is drawn with a label of its own.
            output::say("error", format!("{error:#}").trim_start_matches("error: "));
            2
        }
    };
    os::children::exit(status)
}
