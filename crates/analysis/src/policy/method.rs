//! Where figures come from.

use serde::Serialize;

/// How a figure was obtained. One that rests on two methods is reported with the later one.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    /// From games.
    #[default]
    Played,
    /// From the known move sets of built-ins.
    Exact,
    /// From a few answers at each position.
    Sampled,
    /// From answers at some drawn positions.
    Spot,
}
