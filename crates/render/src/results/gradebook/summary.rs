//! What the teacher is told in the terminal, once the folder of grades is written.

use std::path::Path;

use ishitori_analysis::compare::ClassStatus;
use ishitori_analysis::policy::Chance;
use ishitori_analysis::text::{count, list_some, percent, plural, points, quoted};

use super::row::GradeRow;
use crate::document::{Body, Document, Table, or_dash};

const MOST_NAMED: usize = 10;

/// `kept` of the rows are those of an earlier run.
pub fn document<'a>(rows: &'a [GradeRow], kept: usize, out: &'a Path) -> Document<'a> {
    Document::new(move |body| {
        body.table(
            Table::default()
                .text(["bot", "status"])
                .figures(["points", "score", "perfect", "random", "place"])
                .rows(rows.iter().map(table_row)),
        );
        later_parts(body, rows);
        remarks(body, rows);
        let graded = plural((rows.len() - kept) as u64, "submission");
        let others = match kept {
            0 => String::new(),
            _ => format!(", and kept {}", count(kept as u64)),
        };
        body.paragraph(format!(
            "Graded {graded}{others}. {} has grades.xlsx and grades.csv, a page for each student \
             in feedback, your overview in teacher.html, and the standings in index.html.",
            out.display()
        ));
    })
}

fn table_row(row: &GradeRow) -> Vec<String> {
    vec![
        row.bot.clone(),
        row.status.to_string(),
        points(row.points.points),
        percent(row.score),
        or_dash(row.against_perfect, percent),
        or_dash(row.against_random, percent),
        or_dash(row.place, |place| place.to_string()),
    ]
}

/// Tells of the bots that fail in a later part otherwise than the table shows for the first.
fn later_parts(body: &mut Body, rows: &[GradeRow]) {
    let Some([first, later @ ..]) = rows.first().map(|row| &row.points.parts[..]) else { return };
    if !later.is_empty() {
        body.paragraph(format!(
            "The points are of all parts, and the other columns are of {} alone.",
            quoted(&first.event)
        ));
    }
    for (index, part) in (1..).zip(later) {
        let failure = |row: &GradeRow| {
            let status = row.points.parts[index].status;
            let plays = matches!(status, ClassStatus::Clean | ClassStatus::Mistakes);
            (!plays && status != row.status).then(|| format!("{} ({status})", row.bot))
        };
        let lead = format!("These fail in {}", quoted(&part.event));
        name(body, &lead, rows.iter().filter_map(failure).collect());
    }
}

/// Tells of the submissions whose scores may not be what their authors expect.
fn remarks(body: &mut Body, rows: &[GradeRow]) {
    for row in rows {
        let is_complete = row.has_run() && row.status != ClassStatus::Partial;
        if let Some(detail) = row.detail.as_ref().filter(|_| !is_complete) {
            body.paragraph(format!("{}: {detail}", row.bot));
        }
    }
    let those = |is_meant: fn(&GradeRow) -> bool| {
        rows.iter().filter(|row| is_meant(row)).map(|row| row.bot.clone()).collect()
    };
    name(
        body,
        "These gave different answers to the same question, so their scores may not repeat",
        those(|row| row.chance == Some(Chance::Unseeded)),
    );
    name(
        body,
        "For these, teacher.html has a note on what was graded or passed over",
        those(|row| row.entry.as_ref().is_some_and(|entry| !entry.notes.is_empty())),
    );
}

/// A sentence that names some students, if there are any.
fn name(body: &mut Body, lead: &str, students: Vec<String>) {
    if !students.is_empty() {
        body.paragraph(format!("{lead}: {}.", list_some(students.iter(), MOST_NAMED, "and")));
    }
}
