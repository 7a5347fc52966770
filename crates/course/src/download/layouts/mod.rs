//! Assigns each entry of a download to a student, using the course platform's naming scheme.

mod blackboard;
mod brightspace;
mod canvas;
mod choice;
mod gradescope;
mod moodle;
mod plain;
mod sorted;
mod top;

pub use choice::sort;
pub use sorted::{Owner, RawSubmission};
