//! One student's graded work, and what the teacher has decided about it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::hints::Hints;
use super::part_result::PartResult;
use crate::stored::Compressed;

pub struct Student {
    /// Unique within the class.
    pub name: String,
    /// The student's ID on the course platform.
    pub id: Option<String>,
    /// The name shown in the standings, if the standings are anonymous.
    pub alias: Option<String>,
    /// The path of the feedback page, relative to the grades folder.
    pub page: String,
    pub is_late: bool,
    pub work: Arc<Work>,
    pub adjustment: Option<Adjustment>,
}

/// All that grading has found out about one submission.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Work {
    /// One for each part of the assignment.
    pub parts: Vec<PartResult>,
    /// A note on what was left out of the submission.
    pub remark: Option<String>,
    pub migrated_feedback: Option<MigratedFeedback>,
}

/// Feedback carried over from a version 1 ledger, which stored too little to regenerate it. The
/// feedback omits the points and the place, since both may change.
#[derive(Clone, Serialize, Deserialize)]
pub struct MigratedFeedback {
    pub hints: Hints,
    pub page: Option<Arc<Compressed<String>>>,
    pub text: Option<String>,
}

/// A row of `adjustments.csv`.
#[derive(Clone, Default, PartialEq)]
pub struct Adjustment {
    pub points: Option<f64>,
    pub factor: Option<f64>,
    /// Whether the student is left out of the standings, the class statistics and the upload.
    pub excludes: bool,
    pub reason: Option<String>,
}

impl Adjustment {
    pub fn apply(&self, points: Option<f64>) -> Option<f64> {
        Some(self.points.or(points)? * self.factor.unwrap_or(1.0))
    }
}

impl Student {
    pub fn is_excluded(&self) -> bool {
        self.adjustment.as_ref().is_some_and(|adjustment| adjustment.excludes)
    }
}
