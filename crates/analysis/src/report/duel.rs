//! The result of a duel. The fields are serialised as its JSON output.

use std::collections::BTreeMap;

use serde::Serialize;

use super::faults::BotFaults;
use crate::plan::Openings;
use crate::stats::Interval;
use crate::stats::sequential::{Pairs, Verdict};
use crate::variants::Rules;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DuelEnd {
    Test,
    /// Every opening has been played, and both bots are deterministic.
    Openings,
    Games,
    MaxFaults,
    Interrupted,
}

#[derive(Serialize)]
pub struct DuelReport {
    pub a: String,
    pub b: String,
    pub seed: u64,
    pub rules: Rules,
    /// The openings of the games that the verdict is based on.
    pub openings: Openings,
    /// The number of games from the start position that showed the bots to be even, before the duel
    /// switched to random openings. The other statistics exclude these games.
    pub even_games_from_start: Option<u64>,
    pub verdict: Verdict,
    pub stopped_by: DuelEnd,
    pub games: u64,
    pub pairs: Pairs,
    pub win_rate: Option<f64>,
    pub win_rate_interval: Interval,
    pub confidence: f64,
    pub margin: f64,
    pub faults: Vec<BotFaults>,
    /// How each function bot is called, by bot name.
    pub calls: BTreeMap<String, Vec<String>>,
}
