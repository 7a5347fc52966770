//! Two bots, playing pairs of games until a sequential test knows which is stronger.

mod determinism;
mod openings;
mod play;
mod scoreboard;
mod setup;

pub use setup::{DuelSettings, duel};
