//! Grading a class: each bot against perfect play, then all against each other.

mod folder;
mod games;
mod run;
mod settings;

pub use folder::GradesFolder;
pub use run::grade;
pub use settings::GradeSettings;
