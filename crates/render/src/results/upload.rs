//! What the teacher should know before a filled-in sheet goes back to the course.

use std::path::Path;

use ishitori_analysis::course::FilledSheet;
use ishitori_analysis::text::{plural, points, quoted};

use crate::document::{Block, Body, Document, Entry};

/// `dir` holds the files to upload.
pub fn document<'a>(sheet: &'a FilledSheet, dir: &'a Path) -> Document<'a> {
    Document::new(move |body| {
        body.add(Block::BlankLine);
        students(body, "In the sheet, with no submission: left as they were", &sheet.only_in_sheet);
        students(
            body,
            "Graded, but not in the sheet: enter these by hand",
            &sheet.only_in_download,
        );
        students(body, "Excused in the sheet: left so", &sheet.excused);
        students(body, "Grades that were replaced", &sheet.replaced);
        body.outcome(format!(
            "{} has grades.csv, with {} out of {} in the column {}, and feedback.zip.",
            dir.display(),
            plural(sheet.filled, "grade"),
            points(sheet.maximum),
            quoted(&sheet.column)
        ));
    })
}

fn students(body: &mut Body, heading: &str, students: &[String]) {
    if !students.is_empty() {
        body.heading(heading);
        body.each(students, |body, student| body.entry(Entry::new(student)));
    }
}
