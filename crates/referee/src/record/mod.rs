//! The record: JSON Lines from which every report can be made again.

mod difference;
mod lines;
mod merge;
mod reader;
mod recorder;
mod source;

pub use difference::require_same_plan;
pub use lines::{FINISHED, LineWriter, write_timing};
pub use merge::{Merged, Played};
pub use reader::{Entry, Reader};
pub use recorder::{Destination, Recorder};
