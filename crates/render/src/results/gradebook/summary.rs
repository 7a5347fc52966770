//! What the teacher is told in the terminal, once the folder of grades is written.

use std::collections::BTreeMap;
use std::path::Path;

use ishitori_analysis::course::{GradeRow, Gradebook};
use ishitori_analysis::policy::Randomness;
use ishitori_analysis::text::{count, list, percent_with_interval, plural, points};

use super::concerns;
use crate::document::{Body, Document, ListItem, Table, or_dash};

/// Above this many students, a brief summary counts them by status instead of listing them.
const MOST_LISTED: usize = 20;

/// `kept` is the number of rows carried over from an earlier run without being graded again.
pub fn document<'a>(book: &'a Gradebook, kept: usize, out: &'a Path) -> Document<'a> {
    Document::new(move |body| {
        let rows = &book.rows;
        let table = Table::default().text(["bot", "status"]).figures(["points", "score", "place"]);
        if body.is_brief() && rows.len() > MOST_LISTED {
            statuses(body, rows);
        } else {
            body.table(table.rows(rows.iter().map(table_row)));
        }
        for (concern, students) in concerns::by_cause(rows) {
            body.heading(concerns::title(concern));
            body.each(students, |body, (row, detail)| {
                body.entry(ListItem::new(format!("{}: {detail}", row.bot)))
            });
        }
        name(body, rows, "Adjusted in adjustments.csv", |row| row.adjustment.is_some());
        name(
            body,
            rows,
            "These gave different answers to the same question, so their scores may not repeat",
            |row| row.chance == Some(Randomness::Unseeded),
        );
        name(
            body,
            rows,
            "For these, teacher.html has a note on what was graded or passed over",
            |row| {
                row.results()
                    .iter()
                    .flat_map(|result| &result.entry)
                    .any(|entry| !entry.notes.is_empty())
            },
        );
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

/// How many students have each status, and their mean points.
fn statuses(body: &mut Body, rows: &[GradeRow]) {
    let mut by_status = BTreeMap::<_, Vec<&GradeRow>>::new();
    rows.iter().for_each(|row| {
        by_status
            .entry((row.excluded, (!row.excluded).then_some(row.status)))
            .or_default()
            .push(row)
    });
    let line = |same: &Vec<&GradeRow>| {
        let total: Option<f64> = same.iter().map(|row| row.points.points).sum();
        let mean = total.map(|total| total / same.len() as f64);
        vec![status(same[0]), count(same.len() as u64), or_dash(mean, points)]
    };
    let table = Table::captioned("By status (--verbose lists each student):").text(["status"]);
    body.table(table.figures(["students", "mean points"]).rows(by_status.values().map(line)));
}

fn status(row: &GradeRow) -> String {
    if row.excluded { "excluded".into() } else { row.status.to_string() }
}

pub fn table_row(row: &GradeRow) -> Vec<String> {
    vec![
        row.bot.clone(),
        status(row),
        or_dash(row.points.points, points),
        or_dash(row.measured(), percent_with_interval),
        or_dash(row.place, |place| place.to_string()),
    ]
}

/// A sentence that names some students, if there are any.
fn name(body: &mut Body, rows: &[GradeRow], lead: &str, is_meant: fn(&GradeRow) -> bool) {
    let names = Vec::from_iter(rows.iter().filter(|row| is_meant(row)).map(|row| &row.bot));
    if !names.is_empty() {
        body.paragraph(format!("{lead}: {}.", list(names, "and")));
    }
}
