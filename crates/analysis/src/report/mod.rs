//! From an event's games, or its computed rates, to its standings and all else in its report.

mod cross;
mod duel;
mod event;
mod examples;
pub mod faults;
mod gaps;
mod kept;
mod ranking;
mod resampled;
mod standings;
mod tally;
mod tournament;

pub use cross::HeadToHead;
pub use duel::{DuelEnd, DuelReport};
pub use event::{EventReport, SweepReport};
pub use kept::{EARLY_ROUNDS, LONGEST_KEPT};
pub use standings::Standing;
pub use tally::{Clock, Counts, PartialTally, Tally};
pub use tournament::Report;
