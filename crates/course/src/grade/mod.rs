//! Grading a class: each bot in each part, then all against each other.

mod contents;
mod examine;
mod folder;
mod games;
mod notices;
mod ranking;
mod request;
mod steps;
mod submissions;

pub use examine::{examine_parts, refuse_ungraded};
pub use request::{ExplicitSettings, Protection, Request, Submissions};
pub use steps::{Outcome, grade};
