//! What goes back to the course: its own sheet with the grades filled in, and a zip of feedback.

mod canvas;
mod files;
mod moodle;
mod moodle_rows;
mod places;
mod sheet;
#[cfg(test)]
mod tests;

pub use files::{FEEDBACK_ZIP, FILLED_SHEET, UPLOAD, feedback_zip};
pub use places::Recipient;
pub use sheet::{CourseSheet, Matching, NewGrade, SheetOptions};
