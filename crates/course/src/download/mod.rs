//! Unpacks a course's download into one private folder for each submission.
//!
//! `archive` lists the files, `layouts` assigns them to students, and `unpack` copies them out.

mod archive;
mod bots;
mod handouts;
mod layouts;
mod listed;
mod submissions;
#[cfg(test)]
mod tests;
mod unpack;

pub use archive::{NameEncoding, is_archive, without_suffix};
pub use bots::can_be_bot;
pub(crate) use bots::main_files;
pub use handouts::Handouts;
pub use submissions::{Download, Reading, Submission, alias};
