//! A class's grades: a row and a page of feedback for each submission.

mod class_page;
mod concerns;
mod feedback;
mod files;
mod gradescope;
mod sheet;
mod summary;
mod teacher_page;
mod wording;

pub use feedback::document as feedback;
pub use files::{CLASS_FILES, WORKBOOK, file, grades};
pub use gradescope::results as gradescope_results;
pub use summary::document as summary;
pub use wording::describe;
