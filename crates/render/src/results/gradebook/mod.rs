//! A class's grades: a row and a page of feedback for each submission.

mod book;
mod class_page;
mod feedback;
mod gradescope;
mod row;
mod sheet;
mod teacher_page;

pub use book::Gradebook;
pub use row::GradeRow;
