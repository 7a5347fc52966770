//! Playing a plan's games, or computing what they would give.

mod batch;
mod batch_sizes;
mod duel;
mod move_table;
mod queue;
mod recheck;
mod roster;
mod run;
mod runner;
mod scheduler;
mod score;

pub use duel::{DuelEnd, DuelReport, DuelSettings, duel};
pub use roster::Shortfall;
pub use run::{Outcome, RunOptions, compute, run};
pub use score::{GameLog, Incident, Score, Step};
