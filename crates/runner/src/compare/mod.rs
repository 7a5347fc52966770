//! Starts the bots of a comparison (one bot or a whole class) and hands them to the analysis crate.

mod class;
mod games;

pub use class::compare_class;
pub use games::{compare, inspect, questionnaire};
