//! Playing a plan's games, or computing what they would give.

mod batch;
mod batch_sizes;
mod duel;
mod exact;
mod move_table;
mod queue;
mod recheck;
mod roster;
mod run;
mod runner;
mod scheduler;

pub use duel::{DuelSettings, duel};
pub use roster::Shortfall;
pub use run::{Outcome, RunOptions, compute, run};
