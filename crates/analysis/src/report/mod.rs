//! Builds the standings and the rest of a report from an event's games or computed rates.

mod cross_table;
mod duel;
mod event;
mod examples;
pub mod faults;
mod gaps;
mod kept_games;
mod overall;
mod ranking;
mod resampled;
mod standings;
mod tally;
mod tiebreak;
mod tournament;
mod uncertainty;

pub use cross_table::HeadToHead;
pub use duel::{DuelEnd, DuelReport};
pub use event::{EventReport, SweepReport, SweptBot};
pub(crate) use kept_games::example_priority;
pub use kept_games::{EARLY_ROUNDS, LONGEST_KEPT, SeatedGame};
pub use overall::{Earned, Missed, Overall, OverallStanding};
pub use standings::Standing;
pub use tally::{Clock, Counts, PartialTally, Tally};
pub use tournament::Report;
