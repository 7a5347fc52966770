//! Checks that a bot answers legally, in time, in batches and reproducibly.

mod questions;
mod steps;

pub use questions::CheckSettings;
pub use steps::check_all;
