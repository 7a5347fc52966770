//! Findings: plain statements that account for a bot's mistakes.

mod conditions;
mod plays_as;
mod search;

pub use conditions::{Finding, find_conditions};
pub use plays_as::{PlaysAs, find_other_rules};
