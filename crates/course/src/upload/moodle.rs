//! Moodle's grading worksheet. English columns are found by title, and those in other languages by
//! content: `Participant 101` comes first, and the grade is just before the maximum grade.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use ishitori_analysis::text::quoted;

use super::places::{self, SheetLayout, StudentRow};
use crate::sheet::number::Number;
use crate::sheet::{Cells, Row};

const DOWNLOAD_AGAIN: &str = "help: download the grading worksheet again, and keep all its columns";
/// What `Grade can be changed` holds for a locked grade, in some of Moodle's languages.
const NO: [&str; 15] = [
    "no",
    "nein",
    "non",
    "nee",
    "não",
    "nej",
    "nei",
    "nie",
    "ne",
    "ei",
    "hayır",
    "нет",
    "いいえ",
    "否",
    "아니오",
];
/// How the status of late work ends, in some of Moodle's languages.
const LATE: [&str; 3] = [" late", " zu spät", " te laat"];

pub struct Columns {
    pub identifier: usize,
    /// Under blind marking this column has the status.
    pub name: usize,
    pub grade: usize,
    maximum: usize,
    can_be_changed: usize,
}

/// The trailing number of an identifier such as `Participant 101`.
fn number_in(identifier: &str) -> Option<&str> {
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    (!word.is_empty() && word != identifier).then(|| &identifier[word.len()..])
}

fn is_english(titles: &Row) -> bool {
    ["Identifier", "Maximum Grade"].iter().any(|title| titles.column_of(title).is_some())
}

/// Whether a row has the worksheet's titles, given the row that follows it.
pub fn are_titles(row: &Row, next: &Row) -> bool {
    let is_full = row.cells().filter(|cell| !cell.is_empty()).count() > 2;
    is_english(row)
        || is_full && number_in(row.cell(0)).is_none() && number_in(next.cell(0)).is_some()
}

impl Columns {
    /// Finds the columns. `named` is the title of the grade column, if the teacher gave one.
    pub fn find(cells: &Cells, named: Option<&str>) -> Result<Columns> {
        let titles = cells.titles();
        let named = named.map(|title| places::named_column(cells, title)).transpose()?;
        if !is_english(titles) {
            let grade = named.map_or_else(|| find_grade_column(cells), Ok)?;
            let holds_dates = |column| {
                let mut all = cells.rows[1..].iter().map(|row| row.cell(column));
                all.all(|cell| {
                    cell == "-" || cell.contains(':') && cell.contains(|c: char| c.is_ascii_digit())
                })
            };
            ensure!(
                (grade + 2..titles.cells().count()).any(holds_dates),
                "it has no column with the time at which each grade was last modified, which \
                 Moodle needs\n{DOWNLOAD_AGAIN}"
            );
            return Ok(Columns {
                identifier: 0,
                name: 1,
                grade,
                maximum: grade + 1,
                can_be_changed: grade + 2,
            });
        }
        let needed = |title: &str, why: &str| {
            titles
                .column_of(title)
                .with_context(|| format!("it has no column `{title}`, {why}\n{DOWNLOAD_AGAIN}"))
        };
        let [identifier, grade, modified] = ["Identifier", "Grade", "Last modified (grade)"]
            .map(|title| needed(title, "which Moodle needs"));
        let (identifier, grade) = (identifier?, grade?);
        modified?;
        ensure!(
            named.is_none_or(|named| named == grade),
            "Moodle reads grades only from its column `Grade`\nhelp: leave --column out"
        );
        Ok(Columns {
            identifier,
            name: titles.column_of("Full name").unwrap_or(identifier + 1),
            grade,
            maximum: needed("Maximum Grade", "to which the points are scaled")?,
            can_be_changed: titles.column_of("Grade can be changed").unwrap_or(usize::MAX),
        })
    }
}

pub fn places(cells: &Cells, columns: &Columns) -> Result<SheetLayout> {
    let maximum = places::maximum(&cells.rows[1], columns.maximum)?;
    let name_column = telling_column(cells, columns);
    let status_columns =
        cells.titles().column_of("Status").map_or(2..columns.grade, |at| at..at + 1);
    let mut students = Vec::new();
    for (index, row) in cells.rows.iter().enumerate().skip(1) {
        let identifier = row.cell(columns.identifier);
        let Some(id) = number_in(identifier) else {
            bail!(
                "line {} has {} in place of a student's identifier\n\
                 help: remove that line, or download the sheet again",
                row.line,
                quoted(identifier)
            );
        };
        ensure!(
            places::maximum(row, columns.maximum)?.value == maximum.value,
            "line {} has another highest grade than line {}\nhelp: download the sheet again",
            row.line,
            cells.rows[1].line
        );
        let says_late = |remark: &str| LATE.iter().any(|end| remark.ends_with(end));
        students.push(StudentRow {
            row: index,
            name: row.cell(name_column).into(),
            id: id.into(),
            is_locked: NO.contains(&row.cell(columns.can_be_changed).to_lowercase().as_str()),
            is_late: status_columns
                .clone()
                .any(|at| row.cell(at).split(" - ").skip(1).any(says_late)),
        });
    }
    Ok(SheetLayout { grade_column: columns.grade, maximum, students })
}

/// The column of names or, under blind marking, that of identifiers.
fn telling_column(cells: &Cells, columns: &Columns) -> usize {
    let names = || cells.rows[1..].iter().map(|row| row.cell(columns.name));
    let distinct = names().collect::<BTreeSet<_>>().len();
    if 2 * distinct > names().count() { columns.name } else { columns.identifier }
}

fn find_grade_column(cells: &Cells) -> Result<usize> {
    let values = |column| cells.rows[1..].iter().map(move |row| row.cell(column));
    let holds_grades =
        |column| values(column).all(|cell| cell.is_empty() || Number::read(cell).is_some());
    let is_constant = |column| {
        let first = cells.rows[1].cell(column);
        Number::read(first).is_some() && values(column).all(|cell| cell == first)
    };
    // If everyone already has the same grade, the grade column is constant too, so the maximum is
    // the last constant column of the run.
    let is_grade = |&column: &usize| {
        holds_grades(column) && is_constant(column + 1) && !is_constant(column + 2)
    };
    match (1..cells.titles().cells().count()).filter(is_grade).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        _ => bail!(
            "it is not clear which column has the grades\n\
             help: keep the columns in Moodle's order, or give the title with --column; the \
             assignment must be graded in points"
        ),
    }
}
