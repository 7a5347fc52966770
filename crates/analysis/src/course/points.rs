//! What a bot's play is worth in an assignment. The fields are its JSON.

use serde::{Deserialize, Serialize};

use super::assignment::{Assignment, Part};
use crate::compare::ClassStatus;
use crate::grades::BotGrade;

#[derive(Clone, Serialize, Deserialize)]
pub struct Points {
    pub points: f64,
    pub max_points: f64,
    pub parts: Vec<PartPoints>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PartPoints {
    pub event: String,
    pub score: f64,
    pub status: ClassStatus,
    pub points: f64,
    pub max_points: f64,
    /// The points that were taken off for forfeits at lost positions.
    pub penalty: f64,
}

impl Points {
    /// `grade` is `None` for a submission that holds no bot.
    pub fn new(assignment: &Assignment, grade: Option<&BotGrade>) -> Points {
        let mut grades = grade.into_iter().flat_map(BotGrade::parts);
        let of_part = |part| PartPoints::new(part, grades.next(), assignment.fault_penalty);
        let parts: Vec<PartPoints> = assignment.parts.iter().map(of_part).collect();
        Points {
            points: parts.iter().map(|part| part.points).sum(),
            max_points: parts.iter().map(|part| part.max_points).sum(),
            parts,
        }
    }

    /// From 0 to 1.
    pub fn share(&self) -> f64 {
        self.points / self.max_points
    }
}

impl PartPoints {
    fn new(part: &Part, grade: Option<&BotGrade>, fault_penalty: f64) -> PartPoints {
        let score = grade.map_or(0.0, |grade| grade.score);
        let earned = part.points * score;
        let summary = grade.and_then(|grade| grade.entry.summary.as_ref());
        let is_penalised = summary.is_some_and(|summary| summary.forfeits_when_lost);
        let penalty = if is_penalised { earned.min(part.points * fault_penalty) } else { 0.0 };
        PartPoints {
            event: part.name.clone(),
            score,
            status: grade.map_or(ClassStatus::Missing, |grade| grade.entry.status),
            points: earned - penalty,
            max_points: part.points,
            penalty,
        }
    }
}
