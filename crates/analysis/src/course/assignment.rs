//! What a teacher has set.

use super::hints::Hints;
use crate::plan::GameSettings;

pub struct Assignment {
    pub title: Option<String>,
    pub hints: Hints,
    /// The share of a part's points that is lost, once, for forfeits at lost positions. Accuracy
    /// does not see those, since it is of won positions alone.
    pub fault_penalty: f64,
    /// There is at least one. The class tournament is played in the game of the first.
    pub parts: Vec<Part>,
}

pub struct Part {
    /// The name of its event.
    pub name: String,
    pub points: f64,
    pub game: GameSettings,
}

impl Assignment {
    pub const DEFAULT_FAULT_PENALTY: f64 = 0.1;
    /// For the one part of an assignment that gives no points.
    pub const DEFAULT_POINTS: f64 = 100.0;
}
