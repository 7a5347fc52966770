//! The kinds of line in a record, and how each is written and parsed.

mod game_line;
mod header;
mod lines;

pub use game_line::{GameLayout, GameLine};
pub use header::{Header, RecordedBot, START as HEADER_START, find_seam};
pub use lines::{
    FaultLine, ReadLine, TimingLine, WrittenLine, kind_of, write_fault, write_timing, write_written,
};
