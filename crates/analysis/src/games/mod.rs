//! Scoring and logging a single game, whether it is being played or read from a record.

mod replay;
mod score;

pub use replay::{GradedMove, Replay};
pub use score::{FINISHED, GameLog, Incident, Score, Step};
