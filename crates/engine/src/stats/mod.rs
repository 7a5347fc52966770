//! From games to figures: tallies, intervals, ratings, and the report that holds them.

mod elo;
mod event;
mod examples;
mod faults;
mod fit;
mod report;
mod standings;
mod tally;

pub use elo::Bound;
pub use event::{EventReport, Pairing};
pub use examples::DrawnRow;
pub use faults::{BotFaults, FirstFault};
pub use report::Report;
pub use standings::{Standing, rate};
pub use tally::{Clock, EARLY_ROUNDS, PartialTally, Tally};
