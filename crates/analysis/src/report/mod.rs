//! From an event's games, or its computed rates, to its standings and all else in its report.

mod cross_table;
mod duel;
mod event;
mod examples;
pub mod faults;
mod gaps;
mod kept_games;
mod ranking;
mod resampled;
mod standings;
mod tally;
mod tournament;

pub use cross_table::HeadToHead;
pub use duel::{DuelEnd, DuelReport};
pub use event::{EventReport, SweepReport, SweptBot};
pub(crate) use kept_games::dullness;
pub use kept_games::{EARLY_ROUNDS, LONGEST_KEPT, SeatedGame};
pub use standings::Standing;
pub use tally::{Clock, Counts, PartialTally, Tally};
pub use tournament::Report;
