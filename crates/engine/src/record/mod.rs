//! The record: JSON Lines from which every report can be made again.

mod difference;
mod line_reader;
mod lines;
mod merge;
mod reader;
mod recorder;
pub mod replay;

pub use difference::require_same_plan;
pub use lines::{LineWriter, write_timing};
pub use merge::{Merged, Played, report};
pub use reader::{Entry, Reader, Tracked};
pub use recorder::{Destination, Recorder};
