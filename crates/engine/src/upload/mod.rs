//! What goes back to the course: its own sheet with the grades filled in, and a zip of feedback.

mod canvas;
mod cells;
mod feedback_zip;
mod moodle;
mod moodle_rows;
mod number;
mod paths;
mod places;
mod sheet;
#[cfg(test)]
mod tests;

pub use feedback_zip::feedback_zip;
pub use paths::{FEEDBACK_ZIP, FILLED_SHEET, UPLOAD};
pub use places::Recipient;
pub use sheet::{ColumnChoice, CourseSheet, Matching};
