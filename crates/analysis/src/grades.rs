//! The results of grading a class.

use crate::asking::Fault;
use crate::compare::{ClassEntry, Comparison};
use crate::report::Report;

/// Who handed a submission in, and what is known of it before it runs.
pub struct Student {
    pub name: String,
    /// The course's own number or code for them.
    pub id: Option<String>,
    pub late: bool,
    /// Why the submission holds no bot, if it holds none.
    pub failure: Option<Fault>,
    /// What was left out of the submission.
    pub remark: Option<String>,
}

pub struct BotGrade {
    pub entry: ClassEntry,
    pub comparison: Option<Comparison>,
    /// Its accuracy, with the positions that it was not asked about counted as wrong.
    pub score: f64,
    /// Its win rates against `perfect` and `random`, over both seats.
    pub rates: [Option<f64>; 2],
}

pub struct Grades {
    /// In the order of the bots.
    pub grades: Vec<BotGrade>,
    /// `None` if fewer than two bots play.
    pub tournament: Option<Report>,
}
