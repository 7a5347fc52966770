//! `referee compare`.

mod parts;
mod run;

pub use run::{Args, run};
