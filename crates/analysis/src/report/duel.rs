//! The result of a duel. The fields are its JSON.

use serde::Serialize;

use super::faults::BotFaults;
use crate::stats::Interval;
use crate::stats::sequential::{Pairs, Verdict};
use crate::variants::AnyRules;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DuelEnd {
    Test,
    /// Every opening has been played, and neither bot varies its moves.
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
    pub rules: AnyRules,
    pub verdict: Verdict,
    pub stopped_by: DuelEnd,
    pub games: u64,
    pub pairs: Pairs,
    pub win_rate: Option<f64>,
    pub win_rate_interval: Interval,
    pub confidence: f64,
    pub margin: f64,
    pub faults: Vec<BotFaults>,
}
