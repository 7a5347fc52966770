//! What a course hands over, what it asks for, and what it gets back.

mod assignment;
mod filled_sheet;
mod hints;
mod inventory;
mod points;
mod questionnaire;

pub use assignment::{Assignment, Part};
pub use filled_sheet::FilledSheet;
pub use hints::Hints;
pub use inventory::{EntryFile, Inventory, Layout, LeftOut, SubmissionFiles};
pub use points::{PartPoints, Points};
pub use questionnaire::Questionnaire;
