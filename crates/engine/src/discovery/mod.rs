//! What is a bot, a submission or a course's download: one verdict, with its reason.

mod candidate;
pub mod download;
mod entrants;
mod entry;
mod inspector;
mod locate;
mod scan;

pub use entrants::{entrant, entrants};
pub use entry::holds_candidate;
pub use inspector::Inspector;
pub use locate::{is_program_folder, locate, outline_all};
pub use scan::{Scan, Verdict, scan};
