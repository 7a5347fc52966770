//! One submission's grade as a Gradescope autograder reports it.

use anyhow::Result;
use ishitori_analysis::course::Gradebook;
use serde::Serialize;

use crate::document::{Document, OutputFormat};
use crate::formats;
use crate::results::assignment::{self, ShownPart, ShownParts};

/// Gradescope renders any other format as markup, but a bot's own output is plain text.
const PLAIN_TEXT: &str = "text";

/// The content of `results.json`.
#[derive(Serialize)]
struct Results {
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
    #[serde(skip_serializing_if = "Option::is_none")]
    visibility: Option<&'static str>,
}

/// The results of the gradebook's only row, which must be graded in every part.
pub fn results(book: &Gradebook) -> Result<impl Serialize> {
    let (row, assignment) = (&book.rows[0], &book.assignment);
    let text = |document| formats::to_string(document, OutputFormat::Text);
    let all = ShownParts::new(assignment, row.results(), &row.points, |_| true);
    let test = |shown: &ShownPart| -> Result<Test> {
        let details = Document::new(|body| shown.details(body, None, assignment.hints));
        Ok(Test {
            name: shown.part.name.clone(),
            score: rounded(shown.points.points.unwrap_or_default()),
            max_score: shown.points.max_points,
            status: if shown.points.loss() == 0.0 { "passed" } else { "failed" },
            output: formats::to_string(details, OutputFormat::Text)?,
            output_format: PLAIN_TEXT,
            visibility: shown.part.is_hidden.then_some("after_published"),
        })
    };
    // Students read this at once, so it must reveal nothing about a hidden part.
    let overview = Document::new(|body| {
        match assignment.parts.iter().any(|part| part.is_hidden) {
            true => body.outcome("Some parts are hidden until the grades are published."),
            false => assignment::total(body, &row.points),
        }
        ShownParts::new(assignment, row.results(), &row.points, |part| !part.is_hidden)
            .overview(body);
        row.student.work.remark.iter().for_each(|remark| body.paragraph(remark));
    });
    Ok(Results {
        score: rounded(row.points.points.unwrap_or_default()),
        output: text(overview)?,
        output_format: PLAIN_TEXT,
        tests: all.all.iter().map(test).collect::<Result<_>>()?,
    })
}

fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}
