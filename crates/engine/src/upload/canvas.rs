//! Canvas's gradebook: `Student,ID,…`, a column `Title (12345)` for each assignment, and a row of
//! `Points Possible` above the students.

use anyhow::{Context, Result, bail, ensure};
use ishitori_analysis::text::{list_some, quoted};

use super::cells::Cells;
use super::places::{self, Listed, Places, Recipient, RowsByRecipient};

/// After one column for the name, or two.
fn id_column(cells: &Cells) -> Option<usize> {
    [1, 2].into_iter().find(|&column| cells.titles().cell(column).eq_ignore_ascii_case("ID"))
}

pub fn recognises(cells: &Cells) -> bool {
    id_column(cells).is_some()
}

/// `column` is the title that the teacher has named, and `assignment` the assignment's own.
pub fn places(cells: &Cells, column: Option<&str>, assignment: Option<&str>) -> Result<Places> {
    let grade_column = find_grade_column(cells, column, assignment)?;
    let is_maximum = |first: &str| first.to_lowercase().contains("points possible");
    let maximum_row = cells.rows.iter().find(|row| is_maximum(row.cell(0))).context(
        "it has no row of `Points Possible`\nhelp: export the gradebook from Canvas again",
    )?;
    let id_column = id_column(cells).unwrap_or(1);
    let mut students = Vec::new();
    for (index, row) in cells.rows.iter().enumerate().skip(1) {
        let id = row.cell(id_column);
        if id.is_empty() {
            continue;
        }
        ensure!(
            number(id).is_some(),
            "line {} has the ID {}, which is not written as a whole number\n\
             help: a spreadsheet may have changed it; export the gradebook from Canvas again",
            row.line,
            quoted(id)
        );
        let name = Vec::from_iter(row.cells().take(id_column)).join(", ");
        students.push(Listed { row: index, name, id: id.into() });
    }
    Ok(Places { grade_column, maximum: places::maximum(maximum_row, grade_column)?, students })
}

/// An assignment's title, without the number that its column has after it.
fn bare_title(title: &str) -> Option<&str> {
    let (bare, number) = title.strip_suffix(')')?.rsplit_once('(')?;
    number.parse::<u64>().ok().map(|_| bare.trim())
}

fn find_grade_column(cells: &Cells, named: Option<&str>, own: Option<&str>) -> Result<usize> {
    let title = |column| cells.titles().cell(column);
    let count = cells.titles().cells().count();
    let assignments: Vec<usize> =
        (0..count).filter(|&at| bare_title(title(at)).is_some()).collect();
    let wanted = named.or(own).unwrap_or_default().trim().to_lowercase();
    let is_wanted = |&at: &usize| bare_title(title(at)).is_some_and(|t| t.to_lowercase() == wanted);
    let alike: Vec<usize> = assignments.iter().copied().filter(is_wanted).collect();
    match (&alike[..], &assignments[..], named) {
        ([only], ..) | (_, [only], None) => Ok(*only),
        (.., Some(named)) => places::named_column(cells, named),
        (_, [], None) => bail!(
            "it has no column for an assignment, such as `Lab 3 (12345)`\n\
             help: publish the assignment in Canvas, and export the gradebook again"
        ),
        _ => bail!(
            "it has columns for several assignments: {}\nhelp: choose one, as in --column {:?}",
            list_some(assignments.iter().map(|&at| quoted(title(at))), 10, "and"),
            title(*alike.first().unwrap_or(&assignments[0]))
        ),
    }
}

pub fn rows_of(places: &Places, recipients: &[Recipient]) -> RowsByRecipient {
    places.rows_where(recipients, |recipient, student| {
        !is_anonymous(recipient) && recipient.id.and_then(number) == number(&student.id)
    })
}

/// An id without the zeros before it, which a spreadsheet may have dropped or added.
fn number(id: &str) -> Option<u64> {
    id.parse().ok()
}

/// Under anonymous grading the download has a code, which the gradebook lacks.
pub fn is_anonymous(recipient: &Recipient) -> bool {
    recipient.name.strip_prefix("anon_").is_some_and(|code| recipient.id == Some(code))
}
