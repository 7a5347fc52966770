//! Whose each entry of a download is, by the layout of the course that made it.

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
pub use sorted::{Handin, Owner};
