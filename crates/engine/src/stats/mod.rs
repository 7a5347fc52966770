//! From games to figures: tallies, intervals, ratings, and the report that holds them.

mod clusters;
mod cross;
mod elo;
mod event;
mod examples;
pub mod faults;
mod fit;
mod gaps;
mod intervals;
mod kept;
mod ranking;
mod report;
mod resampled;
pub mod sequential;
mod standings;
mod tally;

pub use cross::{CrossTable, HeadToHead};
pub use elo::Bound;
pub use event::{EventReport, SweepReport};
pub use examples::Examples;
pub use faults::{BotFaults, FirstFault};
pub use intervals::wilson;
pub use kept::LONGEST_KEPT;
pub use report::Report;
pub use standings::{Standing, rate};
pub use tally::{Clock, Counts, EARLY_ROUNDS, FaultCounts, PartialTally, Tally};
