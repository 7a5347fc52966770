//! Playing an event's games.

mod batch;
mod runner;
mod schedule;
mod score;

pub use runner::{Run, play};
pub use score::{GameLog, Incident, Score, Step};
