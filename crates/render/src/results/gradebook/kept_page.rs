//! Feedback from an earlier run, whose place changes when late work joins the class.

use anyhow::Result;

use crate::document::{Document, OutputFormat};
use crate::formats::{self, html::Prose};

/// The `feedback`, with the sentence about its place as it is `now` for the one that it had `then`.
pub fn with_place(feedback: &str, format: OutputFormat, then: &str, now: &str) -> Result<String> {
    let written = |sentence: &str| match format {
        OutputFormat::Html => Ok(Prose::default().markup(sentence)),
        _ => formats::to_string(Document::new(|body| body.paragraph(sentence)), format),
    };
    Ok(feedback.replacen(written(then)?.trim(), written(now)?.trim(), 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_replaced_in_each_format_though_it_needs_escaping() {
        let then = "Place 1 of 2 in the class tournament. It wins >99.9% of its games there, which is most.";
        let now = "Place 3 of 3 in the class tournament. It wins <0.1% of its games there.";
        for format in [OutputFormat::Html, OutputFormat::Text] {
            let page = |place| {
                formats::to_string(Document::new(|body| body.paragraph(place)), format).unwrap()
            };
            assert_eq!(with_place(&page(then), format, then, now).unwrap(), page(now));
        }
    }
}
