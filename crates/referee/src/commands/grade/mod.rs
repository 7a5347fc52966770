//! `referee grade`.

mod args;
mod input;
mod run;

pub use args::Args;
pub use run::run;
