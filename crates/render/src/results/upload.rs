//! What the teacher should know before a filled-in sheet goes back to the course.

use std::path::Path;

use ishitori_analysis::course::{FilledSheet, Layout};
use ishitori_analysis::text::{plural, points, quoted};

use crate::document::{Block, Body, Document, Entry};

const GROUPS_IN_CANVAS: &str = "A group's work is downloaded under one member. Canvas gives that \
    member's grade to the others too, unless the assignment grades each student individually: \
    then enter theirs by hand.";
const ANONYMOUS_IN_CANVAS: &str =
    "Under anonymous grading the download has codes, which the gradebook lacks.";

/// `dir` holds the files to upload.
pub fn document<'a>(sheet: &'a FilledSheet, dir: &'a Path) -> Document<'a> {
    Document::new(move |body| {
        body.add(Block::BlankLine);
        students(
            body,
            "In the sheet, but not in the download: left as they were",
            &sheet.only_in_sheet,
        );
        if sheet.course == Layout::Canvas && !sheet.only_in_sheet.is_empty() {
            let is_anonymous = sheet.filled == 0 && sheet.excused.is_empty();
            body.paragraph(if is_anonymous { ANONYMOUS_IN_CANVAS } else { GROUPS_IN_CANVAS });
        }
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
