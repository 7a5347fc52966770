//! The gradebook for a spreadsheet: a row for each submission.

use ishitori_analysis::course::{GradeRow, PartPoints};

use crate::document::{Sheet, SheetCell};

const TITLES: [&str; 20] = [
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
    "points",
    "max_points",
];

/// These follow the columns of the parts.
const LAST_TITLES: [&str; 4] = ["accuracy", "points_before", "reason", "excluded"];

pub fn sheet(rows: &[GradeRow]) -> Sheet {
    let parts = rows.first().map_or(&[][..], listed_parts);
    let of_parts = parts.iter().map(|part| format!("points: {}", part.event));
    let titles =
        TITLES.map(String::from).into_iter().chain(of_parts).chain(LAST_TITLES.map(String::from));
    Sheet::new(titles, rows.iter().map(cells))
}

/// The parts that have a column of their own. An assignment with a single part needs none.
fn listed_parts(row: &GradeRow) -> &[PartPoints] {
    if row.points.parts.len() > 1 { &row.points.parts } else { &[] }
}

fn cells(row: &GradeRow) -> Vec<SheetCell> {
    let entry = row.entry.as_ref();
    let notes = entry.map(|entry| entry.notes.join("; "));
    let mut cells = vec![
        SheetCell::text(&row.bot),
        row.id.clone().into(),
        SheetCell::text(row.status),
        row.score.map(SheetCell::Rate).into(),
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
        row.points.points.into(),
        row.points.max_points.into(),
    ];
    cells.extend(listed_parts(row).iter().map(|part| part.points.into()));
    let adjustment = row.adjustment.as_ref();
    cells.extend([
        row.accuracy.map(SheetCell::Rate).into(),
        adjustment.and_then(|it| it.points_before).into(),
        adjustment.and_then(|it| it.reason.clone()).into(),
        SheetCell::Truth(row.excluded),
    ]);
    cells
}
