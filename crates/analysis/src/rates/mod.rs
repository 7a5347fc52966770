//! Chances to win that are computed from policies, with no game played.

mod chances;
mod exact;
mod exploit;
mod pairwise;
mod reach;
#[cfg(test)]
mod tests;

pub use chances::BySeat;
pub(crate) use chances::Chances;
pub use exact::{RESAMPLES, Rates, cross_table, win_rate};
pub use exploit::Exploit;
pub(crate) use pairwise::MoveChances;
pub(crate) use reach::reach_chances;
