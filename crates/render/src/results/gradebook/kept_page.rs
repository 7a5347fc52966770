//! Feedback from an earlier run, whose place changes when late work joins the class.

use anyhow::Result;

use crate::document::{Document, OutputFormat};
use crate::formats;

/// The `feedback`, with the sentence about its place as it is `now` for the one that it had `then`.
pub fn with_place(feedback: &str, format: OutputFormat, then: &str, now: &str) -> Result<String> {
    let written = |sentence: &str| match format {
        // Plain text has its lines broken, and these sentences have nothing that a page escapes.
        OutputFormat::Text => {
            formats::to_string(Document::new(|body| body.paragraph(sentence)), format)
        }
        _ => Ok(sentence.into()),
    };
    Ok(feedback.replacen(written(then)?.trim(), written(now)?.trim(), 1))
}
