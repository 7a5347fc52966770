//! A class's grades: a row and a page of feedback for each submission.

mod book;
mod feedback;
mod row;
mod sheet;

pub use book::Gradebook;
pub use row::GradeRow;
