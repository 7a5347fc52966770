//! Testing that bots keep the contract.

mod questions;
mod run;
mod settings;
mod steps;

pub use run::check_all;
pub use settings::CheckSettings;
