//! Canvas's gradebook: `Student,ID,…`, a column `Title (12345)` for each assignment, and a row of
//! `Points Possible` above the students.

use anyhow::{Context, Result, bail, ensure};
use ishitori_analysis::text::{list_some, quoted};

use super::places::{self, Recipient, RowsByRecipient, SheetLayout, StudentRow};
use crate::sheet::{Cells, Row};

const EXPORT_AGAIN: &str =
    "help: export the gradebook from Canvas again, and leave its columns as they are";

/// Whether a row has Canvas's titles, in any order.
pub fn are_titles(row: &Row) -> bool {
    ["Student", "LastName", "SIS User ID"].iter().any(|title| row.column_of(title).is_some())
}

/// Refuses titles that Canvas would refuse, and gives the column of the ids.
fn check_titles(titles: &Row) -> Result<usize> {
    let needed = |title| {
        let column = titles.column_of(title);
        column.with_context(|| {
            format!("it has no column `{title}`, which Canvas needs\n{EXPORT_AGAIN}")
        })
    };
    let (name, name_columns) =
        if titles.column_of("LastName").is_some() { ("LastName", 2) } else { ("Student", 1) };
    let [name_column, id_column, section_column] =
        [needed(name)?, needed("ID")?, needed("Section")?];
    ensure!(
        name_column == 0
            && id_column == name_columns
            && titles.cells().take(section_column).all(|title| bare_title(title).is_none()),
        "its columns are in another order than Canvas needs: `{name}` and `ID` first, and the \
         assignments after `Section`\n{EXPORT_AGAIN}"
    );
    Ok(id_column)
}

/// Locates the grades and the students. `column` is the title from `--column`, and `assignment` is
/// the assignment's title.
pub fn places(
    cells: &Cells,
    column: Option<&str>,
    assignment: Option<&str>,
) -> Result<SheetLayout> {
    let id_column = check_titles(cells.titles())?;
    let is_maximum = |first: &str| first.to_lowercase().contains("points possible");
    let maximum_row = cells.rows.iter().find(|row| is_maximum(row.cell(0)));
    let maximum_row = maximum_row
        .with_context(|| format!("it has no row of `Points Possible`\n{EXPORT_AGAIN}"))?;
    let grade_column = find_grade_column(cells, maximum_row, column, assignment)?;
    // Canvas writes two decimals, and separates thousands.
    let maximum = maximum_row.cell(grade_column);
    ensure!(
        maximum.rsplit_once(['.', ',']).is_none_or(|(_, last)| last.len() != 3),
        "line {} gives the highest grade as {}, which may or may not have decimals\nhelp: write it like 20.00",
        maximum_row.line,
        quoted(maximum)
    );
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
        students.push(StudentRow {
            row: index,
            name,
            id: id.into(),
            is_locked: false,
            is_late: false,
        });
    }
    Ok(SheetLayout { grade_column, maximum: places::maximum(maximum_row, grade_column)?, students })
}

/// A column's title without Canvas's assignment id: `Lab 3 (12345)` gives `Lab 3`.
fn bare_title(title: &str) -> Option<&str> {
    let (bare, number) = title.strip_suffix(')')?.rsplit_once('(')?;
    number.parse::<u64>().ok().map(|_| bare.trim())
}

fn find_grade_column(
    cells: &Cells,
    maxima: &Row,
    named: Option<&str>,
    own: Option<&str>,
) -> Result<usize> {
    let title = |column| cells.titles().cell(column);
    let count = cells.titles().cells().count();
    // A total has a number in its title too, but `(read only)` in place of a maximum.
    let is_assignment =
        |&at: &usize| bare_title(title(at)).is_some() && !maxima.cell(at).starts_with('(');
    let assignments: Vec<usize> = (0..count).filter(is_assignment).collect();
    let wanted = named.or(own).unwrap_or_default().trim().to_lowercase();
    let is_wanted = |&at: &usize| bare_title(title(at)).is_some_and(|t| t.to_lowercase() == wanted);
    let alike: Vec<usize> = assignments.iter().copied().filter(is_wanted).collect();
    match (&alike[..], &assignments[..], named) {
        ([only], ..) => Ok(*only),
        (.., Some(named)) => places::named_column(cells, named),
        (_, &[only], None) => match own {
            None => Ok(only),
            Some(own) => bail!(
                "its only assignment is {}, and the one that you grade is {}\n\
                 help: export a gradebook that has yours; or, if they are the same, add --column {:?}",
                quoted(title(only)),
                quoted(own),
                title(only)
            ),
        },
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

pub fn rows_of(places: &SheetLayout, recipients: &[Recipient]) -> RowsByRecipient {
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
