//! Playing a plan's games, or computing what they would give.

mod batch;
mod batch_sizes;
mod queue;
mod roster;
mod run;
mod runner;
mod scheduler;
mod score;

pub use roster::Shortfall;
pub use run::{Outcome, RunOptions, compute, run};
pub use score::{GameLog, Incident, Score, Step};
