//! The data model of grading: a course's submissions, its assignment and the resulting grades.

mod assignment;
mod grade_row;
mod gradebook;
mod hints;
mod inventory;
mod part_result;
mod points;
mod questionnaire;
mod student;

pub use assignment::{Assignment, Part, SharedEntry};
pub use grade_row::GradeRow;
pub use gradebook::Gradebook;
pub use hints::Hints;
pub use inventory::{EntryFile, FilledSheet, Inventory, Layout, LeftOut, SubmissionFiles};
pub use part_result::{Concern, Figures, PartOutcome, PartResult, Wording};
pub use points::{PartPoints, Points};
pub use questionnaire::Questionnaire;
pub use student::{Adjustment, MigratedFeedback, Student, Work};
