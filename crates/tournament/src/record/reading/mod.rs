//! Reading one record, as a stream of verified games.

mod entry;
mod line_reader;
mod reader;
pub mod replay;
mod verifier;

pub use entry::{GameKey, RecordEntry, RecordedGame};
pub use line_reader::{RecordEnd, Tracked, decoded};
pub use reader::Reader;
