//! Chances to win that are computed from policies, with no game played.

mod chances;
mod exact;
mod exploit;
#[cfg(test)]
mod tests;

pub use chances::{BySeat, Chances, how_often_met};
pub use exact::{RESAMPLES, Rates, cross_table};
pub use exploit::Exploit;
