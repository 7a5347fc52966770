//! The points that a bot earns in an assignment. The fields are serialised as JSON.

use serde::Serialize;

use super::assignment::{Assignment, Part};
use super::part_result::PartResult;
use crate::compare::ClassStatus;
use crate::sorting::Sort;
use crate::stats::{Estimate, Interval};

#[derive(Clone, Serialize)]
pub struct Points {
    /// `None` while any part is ungraded.
    pub points: Option<f64>,
    pub max_points: f64,
    pub parts: Vec<PartPoints>,
}

#[derive(Clone, Serialize)]
pub struct PartPoints {
    pub event: String,
    /// The value of the part's measure. It is `None` if the part is ungraded, as are the accuracy
    /// and the points.
    pub score: Option<f64>,
    pub score_interval: Option<Interval>,
    pub accuracy: Option<f64>,
    pub status: ClassStatus,
    pub points: Option<f64>,
    pub max_points: f64,
    /// The points that were taken off for forfeits at lost positions.
    pub penalty: f64,
}

impl Points {
    /// `results` has one entry for each part of the assignment.
    pub fn new(assignment: &Assignment, results: &[PartResult]) -> Points {
        let of_part = |(part, result)| PartPoints::new(part, result, assignment.fault_penalty);
        let parts: Vec<PartPoints> = assignment.parts.iter().zip(results).map(of_part).collect();
        Points {
            points: parts.iter().map(|part| part.points).sum(),
            max_points: parts.iter().map(|part| part.max_points).sum(),
            parts,
        }
    }

    /// The points as a fraction of the maximum.
    pub fn share(&self) -> Option<f64> {
        Some(self.points? / self.max_points)
    }

    /// The worst status of any part.
    pub fn status(&self) -> ClassStatus {
        self.parts.iter().map(|part| part.status).max().expect("an assignment has a part")
    }

    /// The indices of the parts, from the one that loses the most points to the one that loses the
    /// fewest.
    pub fn by_loss(&self) -> Vec<usize> {
        let mut indices = Vec::from_iter(0..self.parts.len());
        indices.order_by(|&a, &b| self.parts[b].loss().total_cmp(&self.parts[a].loss()));
        indices
    }
}

impl PartPoints {
    pub fn measured(&self) -> Option<Estimate> {
        Some(Estimate { value: self.score?, interval: self.score_interval })
    }

    pub fn loss(&self) -> f64 {
        self.max_points - self.points.unwrap_or(0.0)
    }

    fn new(part: &Part, result: &PartResult, fault_penalty: f64) -> PartPoints {
        /// The tolerance for floating-point error when a measure is compared with `full_at`.
        const ROUNDING: f64 = 1e-12;
        let figures = result.figures();
        let value = figures.measured.value;
        let earned =
            part.points * if value + ROUNDING >= part.full_at { 1.0 } else { value / part.full_at };
        let penalty =
            if figures.forfeits_when_lost { earned.min(part.points * fault_penalty) } else { 0.0 };
        let if_graded = |figure| (figures.status != ClassStatus::Ungraded).then_some(figure);
        PartPoints {
            event: part.name.clone(),
            score: if_graded(value),
            score_interval: figures.measured.interval,
            accuracy: if_graded(figures.accuracy),
            status: figures.status,
            points: if_graded(earned - penalty),
            max_points: part.points,
            penalty,
        }
    }
}
