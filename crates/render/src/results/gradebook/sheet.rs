//! The gradebook for a spreadsheet: a row for each submission.

use super::row::GradeRow;
use crate::document::{Sheet, SheetCell};

const TITLES: [&str; 18] = [
    "bot",
    "id",
    "status",
    "score",
    "verdict",
    "finding",
    "faults",
    "against_perfect",
    "against_random",
    "place",
    "detail",
    "late",
    "alias",
    "feedback",
    "chance",
    "same_play",
    "file",
    "notes",
];

pub fn sheet(rows: &[GradeRow]) -> Sheet {
    Sheet::new(TITLES, rows.iter().map(cells))
}

fn cells(row: &GradeRow) -> Vec<SheetCell> {
    let entry = row.entry.as_ref();
    let notes = entry.map(|entry| entry.notes.join("; "));
    vec![
        SheetCell::text(&row.bot),
        row.id.clone().into(),
        SheetCell::text(row.status),
        SheetCell::Rate(row.score),
        SheetCell::text(&row.verdict),
        row.finding.clone().into(),
        row.faults.into(),
        row.against_perfect.map(SheetCell::Rate).into(),
        row.against_random.map(SheetCell::Rate).into(),
        row.place.map(|place| place as u64).into(),
        row.detail.clone().into(),
        SheetCell::Truth(row.late),
        row.alias.clone().into(),
        SheetCell::text(&row.feedback),
        row.chance.map(SheetCell::text).into(),
        row.same_play.map(|number| number as u64).into(),
        entry.and_then(|entry| entry.file.clone()).into(),
        notes.filter(|notes| !notes.is_empty()).into(),
    ]
}
