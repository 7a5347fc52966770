//! `referee compare`.

mod parts;
mod position;
mod run;

pub use run::{Args, run};
