//! The record: JSON Lines from which every report can be made again.

mod difference;
mod line_reader;
mod lines;
mod merge;
mod plain_line;
mod played;
mod reader;
mod recorder;
pub mod replay;
mod report;
mod reuse;

pub use difference::require_same_plan;
pub use lines::{LineWriter, write_timing};
pub use merge::Merged;
pub use played::Played;
pub use reader::{Entry, Reader, RecordedGame, Tracked};
pub use recorder::{Destination, Recorder};
pub use report::report;
pub use reuse::reuse;
