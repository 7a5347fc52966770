//! What the teacher should know before uploading a filled-in grade sheet to Canvas or Moodle.

use std::path::Path;

use ishitori_analysis::course::{FilledSheet, Layout};
use ishitori_analysis::text::{plural, points, quoted};

use crate::document::{Block, Body, Document, ListItem};

const GROUPS_IN_CANVAS: &str = "A group's work is downloaded under one member. Canvas gives that \
    member's grade to the others too, unless the assignment grades each student individually: \
    then enter theirs by hand.";
const ANONYMOUS_IN_CANVAS: &str =
    "Under anonymous grading the download has codes, which the gradebook lacks.";

const KEPT_GRADES: &str = "Enter them in adjustments.csv, so that the students' feedback agrees \
    with them; or replace them with --overwrite-grades.";
const ORDER_IN_MOODLE: &str = "In Moodle, upload grades.csv first, and tick \"Allow updating records \
    that have been modified more recently in Moodle than in the spreadsheet\".";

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
        students(body, "Locked in the course: left as they were", &sheet.locked);
        students(body, "Excluded or not graded: left as they were", &sheet.without_points);
        students(body, "Grades that the referee did not write: kept", &sheet.kept);
        if !sheet.kept.is_empty() {
            body.paragraph(KEPT_GRADES);
        }
        students(body, "Grades that were replaced", &sheet.replaced);
        body.outcome(format!(
            "{} has grades.csv, with {}, out of {} points, in the column {}, and feedback.zip.",
            dir.display(),
            plural(sheet.filled, "grade"),
            points(sheet.maximum),
            quoted(&sheet.column)
        ));
        if sheet.course == Layout::Moodle {
            let separator = match sheet.separator {
                ',' => "",
                ';' => " Choose the semicolon as the separator.",
                _ => " Choose the tab as the separator.",
            };
            body.paragraph(format!("{ORDER_IN_MOODLE}{separator} Then upload feedback.zip."));
        }
    })
}

fn students(body: &mut Body, heading: &str, students: &[String]) {
    if !students.is_empty() {
        body.heading(heading);
        body.each(students, |body, student| body.entry(ListItem::new(student)));
    }
}
