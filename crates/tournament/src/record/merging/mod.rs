//! Adding up the games of several records, each game once.

mod conflicts;
mod merged;
mod report;

pub use merged::{EventBot, Merged};
pub use report::report;
