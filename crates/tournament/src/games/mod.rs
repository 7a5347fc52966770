//! Playing a plan's games, or computing their win rates without playing.

pub(crate) mod batch;
mod batch_sizes;
mod move_table;
mod queue;
mod recheck;
mod roster;
mod run;
mod runner;
mod scheduler;

pub use roster::Shortfall;
pub use run::{Outcome, RunOptions, compute, run};
