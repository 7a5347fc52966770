//! The files that a gradebook is written to.

use anyhow::Result;
use ishitori_analysis::course::Gradebook;

use super::sheet::sheet;
use super::{class_page, feedback, teacher_page};
use crate::document::{Document, OutputFormat};
use crate::formats;

/// Excel takes a CSV file without this mark for one in a legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

const CLASS_PAGE: &str = "index.html";
const TEACHER_PAGE: &str = "teacher.html";
const CSV: &str = "grades.csv";
pub const WORKBOOK: &str = "grades.xlsx";
/// The files that are about the whole class.
pub const CLASS_FILES: [&str; 4] = [CLASS_PAGE, TEACHER_PAGE, CSV, WORKBOOK];

/// The sheet with a row for each submission.
pub fn grades(book: &Gradebook) -> Document<'_> {
    Document::new(|_| {}).with_sheet(|_| sheet(&book.rows))
}

/// Makes one of the [`CLASS_FILES`] but the [`WORKBOOK`], or the page at the `feedback` path of a row.
pub fn file(book: &Gradebook, path: &str) -> Result<Vec<u8>> {
    let (prefix, document, format) = match path {
        CLASS_PAGE => ("", class_page::document(book), OutputFormat::Html),
        TEACHER_PAGE => ("", teacher_page::document(book), OutputFormat::Html),
        CSV => (BYTE_ORDER_MARK, grades(book), OutputFormat::Csv),
        _ => {
            let row = book.rows.iter().position(|row| row.feedback == path);
            ("", feedback::document(book, row.expect("it is a row's page")), OutputFormat::Html)
        }
    };
    Ok((prefix.to_owned() + &formats::to_string(document, format)?).into_bytes())
}
