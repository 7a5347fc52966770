//! Findings: plain statements that account for a bot's mistakes.

mod conditions;
mod horizon;
mod plays_as;
mod proposal;
mod rows;
mod search;

pub use conditions::Finding;
pub(crate) use conditions::{Findings, find_conditions};
pub use horizon::Horizon;
pub(crate) use horizon::find_horizon;
pub use plays_as::PlaysAs;
pub(crate) use plays_as::find_other_rules;
