//! `referee grade`.

mod args;
mod examine;
mod folder;
mod input;
mod run;

pub use args::Args;
pub use run::run;
