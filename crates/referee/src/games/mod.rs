//! Playing an event's games.

mod batch;
mod dealer;
mod pace;
mod runner;
mod schedule;

pub use runner::{Run, play};
