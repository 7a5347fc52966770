//! What a comparison is asked to do.

use crate::plan::{Bot, GameSettings};
use crate::policy::Sampling;

pub struct CompareSettings {
    /// A bot is compared in the first of these that it does not decline.
    pub games: Vec<GameSettings>,
    pub sampling: Sampling,
    /// How many positions to spot-check, even where all could be asked about.
    pub positions: Option<usize>,
    pub against: Vec<Bot>,
    pub baseline: Option<Bot>,
    /// How many positions each list may have.
    pub most_listed: usize,
    pub with_map: bool,
    /// Whether to keep what ranks a bot in a class.
    pub with_play: bool,
}
