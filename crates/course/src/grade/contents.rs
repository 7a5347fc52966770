//! The contents of the grades folder: the gradebook's files, the ledger and the upload.

use anyhow::Result;
use ishitori_analysis::course::{FilledSheet, Gradebook, Layout};
use ishitori_render::gradebook::{self, CLASS_FILES, WORKBOOK};
use ishitori_render::{OutputFormat, formats};
use ishitori_runner::context::RunContext;

use super::folder::GradesFolder;
use crate::ledger::{Ledger, Record};
use crate::upload::{self, FEEDBACK_ZIP, FILLED_SHEET, Matching, NewGrade};
use crate::workbook;

/// Writes the folder. With a `sheet`, also writes the upload and returns a summary of what was
/// filled in. The ledger's students must be in the order of the gradebook's rows.
pub fn write(
    folder: &GradesFolder,
    book: &Gradebook,
    ledger: &mut Ledger,
    sheet: Option<&Matching>,
    context: &RunContext,
) -> Result<Option<FilledSheet>> {
    let mut paths = Vec::from(CLASS_FILES.map(String::from));
    paths.extend(book.rows.iter().map(|row| row.feedback.clone()));
    let (filled, account) = sheet.map(|sheet| fill(sheet, book, &mut ledger.students)).unzip();
    paths.extend(sheet.iter().flat_map(|_| [FILLED_SHEET.into(), FEEDBACK_ZIP.into()]));

    let file_names =
        Vec::from_iter(ledger.students.iter().map(|it| it.identity.feedback_file.clone()));
    // Canvas shows feedback under the name of the student's own file, such as bot.py.
    let format =
        if ledger.layout == Layout::Canvas { OutputFormat::Text } else { OutputFormat::Html };
    let feedback_file = |row: usize| {
        let name = file_names[row].clone().filter(|_| book.rows[row].counted_share().is_some())?;
        Some(
            formats::to_string(gradebook::feedback(book, row), format)
                .map(|text| (name, text.into_bytes())),
        )
    };
    let content = |path: &str| match path {
        FILLED_SHEET => Ok(filled.clone().unwrap_or_default()),
        FEEDBACK_ZIP => upload::feedback_zip(
            (0..book.rows.len()).filter_map(feedback_file).map(|file| Ok(file?)),
        ),
        WORKBOOK => workbook::to_bytes(gradebook::grades(book)),
        path => gradebook::file(book, path),
    };
    folder.write(&paths, content, ledger, context)?;
    Ok(account)
}

/// Fills in the sheet, and records each grade so that a later run knows that the referee wrote it.
fn fill(sheet: &Matching, book: &Gradebook, students: &mut [Record]) -> (Vec<u8>, FilledSheet) {
    let grades = book.rows.iter().zip(&*students);
    let grades =
        grades.map(|(row, it)| NewGrade { share: row.counted_share(), uploaded: &it.uploaded });
    let filled = sheet.fill(&Vec::from_iter(grades));
    for (row, Record { uploaded, .. }) in book.rows.iter().zip(students) {
        uploaded.extend(row.counted_share().filter(|share| !uploaded.contains(share)));
    }
    filled
}
