//! One submission's grade as a Gradescope autograder reports it.

use anyhow::Result;
use ishitori_analysis::course::{Hints, PartPoints};
use serde::Serialize;

use super::feedback;
use super::row::GradeRow;
use crate::document::{Document, OutputFormat};
use crate::formats;
use crate::results::assignment;
use crate::results::comparison::View;

/// Gradescope takes any other format for markup, which a bot's own output is not.
const PLAIN_TEXT: &str = "text";

/// The content of `results.json`.
#[derive(Serialize)]
pub struct Results {
    score: f64,
    output: String,
    output_format: &'static str,
    tests: Vec<Test>,
}

/// One part of the assignment.
#[derive(Serialize)]
struct Test {
    name: String,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
    output_format: &'static str,
}

pub fn results(row: &GradeRow, hints: Hints) -> Result<Results> {
    let text = |document| -> Result<String> {
        Ok(formats::to_string(document, OutputFormat::Text)?.replace(&row.scratch, ""))
    };
    let mut tests = Vec::new();
    for (index, part) in row.points.parts.iter().enumerate() {
        tests.push(Test {
            name: part.event.clone(),
            score: rounded(part.points),
            max_score: part.max_points,
            status: if part.points == part.max_points { "passed" } else { "failed" },
            output: text(part_document(row, index, part, hints))?,
            output_format: PLAIN_TEXT,
        });
    }
    Ok(Results {
        score: rounded(row.points.points),
        output: text(Document::new(|body| feedback::outline(body, row, hints)))?,
        output_format: PLAIN_TEXT,
        tests,
    })
}

fn part_document<'a>(
    row: &'a GradeRow,
    index: usize,
    part: &'a PartPoints,
    hints: Hints,
) -> Document<'a> {
    Document::new(move |body| {
        match index.checked_sub(1).and_then(|later| row.later_parts.get(later)) {
            Some(grade) => assignment::one_part(body, grade, View::of_student(hints)),
            None => feedback::first_part(body, row, hints),
        }
        if let Some(sentence) = assignment::penalty(part) {
            body.paragraph(sentence);
        }
    })
}

fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}
