//! Win rates, computed from policies.

mod estimates;
mod exact;
mod exploit;
mod pairwise;
mod probabilities;
mod reach;
#[cfg(test)]
mod tests;

pub use estimates::{Against, exploitability};
pub(crate) use estimates::{games_won, worst_case};
pub use exact::{RESAMPLES, Rates, cross_table, win_rate};
pub use exploit::{Exploit, exact_exploitability};
pub(crate) use pairwise::MoveProbabilities;
pub use probabilities::BySeat;
pub(crate) use probabilities::WinProbabilities;
pub(crate) use reach::reach_probabilities;
