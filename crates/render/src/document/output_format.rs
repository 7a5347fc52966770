//! The formats in which a document can be written.

/// Each has a writer in `formats`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    /// For a terminal of 80 columns.
    Text,
    Markdown,
    Html,
    Csv,
    Xlsx,
}
