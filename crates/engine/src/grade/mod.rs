//! Grading a class: each bot against perfect play, then all against each other.

mod folder;
mod games;
mod parts;
mod run;
mod settings;

pub use folder::GradesFolder;
pub use parts::examine_later_parts;
pub use run::{LISTED, grade, grade_one};
pub use settings::GradeSettings;
