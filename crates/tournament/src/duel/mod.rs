//! Duels: two bots play pairs of games until a sequential test decides which is stronger.

mod determinism;
mod openings;
mod play;
mod scoreboard;
mod setup;

pub use setup::{DuelSettings, duel};
