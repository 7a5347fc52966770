//! A class's grades: a row and a page of feedback for each submission.

mod book;
mod class_page;
mod feedback;
mod gradescope;
mod kept_page;
mod row;
mod sheet;
mod summary;
mod teacher_page;

pub use book::Gradebook;
pub use kept_page::with_place;
pub use row::GradeRow;
