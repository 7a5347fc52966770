//! The choice of positions at which an event's games begin.

use serde::{Deserialize, Serialize};

use crate::variants::PositionData;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Openings {
    Start,
    /// Every unfinished position that can be reached, the start first.
    All,
    /// Uniform draws from those, the same for every pairing.
    Random,
    #[serde(untagged)]
    List(Vec<PositionData>),
}
