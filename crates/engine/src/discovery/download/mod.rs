//! From a course's download, a zip or a folder, to one private folder for each submission.

mod alias;
mod archive;
mod bots;
mod export;
mod submissions;

pub use alias::alias;

pub use submissions::{Submission, read};
