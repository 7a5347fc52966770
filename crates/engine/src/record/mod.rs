//! The record: JSON Lines from which every report can be made again.

mod destination;
mod difference;
mod game_line;
mod header;
mod line_reader;
mod lines;
mod merge;
mod played;
mod reader;
mod recorder;
pub mod replay;
mod report;
mod reuse;
mod tracked;
mod verifier;
mod write_watch;

pub use destination::Destination;
pub use difference::require_same_plan;
pub use game_line::GameLayout;
pub use lines::{write_fault, write_timing};
pub use merge::Merged;
pub use played::Played;
pub use reader::{Reader, RecordEntry, RecordedGame};
pub use recorder::Recorder;
pub use report::report;
pub use reuse::OldRecord;
pub use tracked::Tracked;
pub use write_watch::WriteWatch;
