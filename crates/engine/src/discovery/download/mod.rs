//! From a course's download to one private folder for each submission.
//!
//! `archive` lists the files, `layouts` tells whose each is, and `unpack` copies them out.

mod alias;
mod archive;
mod bots;
mod handouts;
mod layouts;
mod listed;
mod submissions;
#[cfg(test)]
mod tests;
mod unpack;

pub use alias::alias;
pub use archive::{NameEncoding, is_archive};
pub use bots::can_be_bot;
pub use handouts::Handouts;
pub use submissions::{Download, Reading, Submission};
