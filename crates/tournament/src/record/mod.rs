//! The record: JSON Lines from which every report can be made again.
//!
//! Imports run one way: `writing` builds on `merging`, that on `reading`, and all on `format`.

mod difference;
mod format;
mod merging;
mod played;
mod reading;
mod writing;

pub use difference::require_same_plan;
pub(crate) use format::{GameLayout, RecordedBot, write_fault, write_timing};
pub(crate) use merging::EventBot;
pub use merging::{Merged, report};
pub(crate) use played::Played;
pub use reading::{Reader, replay};
pub(crate) use writing::{Destination, FileWatch, OldRecord, Recorder};
