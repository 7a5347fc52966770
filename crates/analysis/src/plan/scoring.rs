//! How a contest turns the results of its events into one table.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// A contest's scoring rules. They affect no game, so recorded games stay valid if they change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scoring {
    /// The points of each scored event, by event name.
    pub points: BTreeMap<String, f64>,
    /// The names of the bots that play, but have no rank.
    pub house_bots: BTreeSet<String>,
    pub tiebreak: Option<Tiebreak>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tiebreak {
    /// The bot that takes less time for a move comes first.
    Time,
}

impl Scoring {
    pub fn is_empty(&self) -> bool {
        *self == Scoring::default()
    }
}
