//! An error in the configuration, and the place that caused it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

#[derive(Debug)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub enum Origin {
    #[default]
    Nowhere,
    Flag(String),
    File(Arc<SourceFile>, Range<usize>),
}

#[derive(Clone, Debug, thiserror::Error)]
pub struct Problem {
    origin: Origin,
    message: String,
    help: Option<String>,
}

impl Problem {
    /// A problem whose place is added later, by [`at`](Self::at).
    pub fn new(message: impl ToString) -> Problem {
        Problem { origin: Origin::Nowhere, message: message.to_string(), help: None }
    }

    pub fn help(self, help: impl Into<String>) -> Problem {
        Problem { help: Some(help.into()), ..self }
    }

    pub fn at(self, origin: &Origin) -> Problem {
        Problem { origin: origin.clone(), ..self }
    }

    /// Begins the message with its context. `origin` is the problem's place if it has none yet.
    pub fn within(self, context: &str, origin: &Origin) -> Problem {
        let origin = if let Origin::Nowhere = self.origin { origin.clone() } else { self.origin };
        Problem { origin, message: format!("{context}: {}", self.message), help: self.help }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.origin {
            Origin::Nowhere => f.write_str(&self.message)?,
            Origin::Flag(flag) => write!(f, "{flag}: {}", self.message)?,
            Origin::File(file, span) => {
                let text = &file.text;
                let whole =
                    |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at));
                let span = whole(span.start).unwrap_or(0)..whole(span.end).unwrap_or(0);
                let snippet = Snippet::source(text)
                    .path(&file.name)
                    .annotation(AnnotationKind::Primary.span(span));
                let report = [Level::ERROR.no_name().primary_title(&self.message).element(snippet)];
                f.write_str(&Renderer::plain().render(&report))?;
            }
        }
        self.help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}
