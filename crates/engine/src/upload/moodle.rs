//! Moodle's grading worksheet. Its titles are in the teacher's language, so columns are told by
//! what they hold: `Participant 101` comes first, and the grade stands just before its maximum.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use ishitori_analysis::text::quoted;

use super::cells::{Cells, Row};
use super::number::Number;
use super::places::{self, Listed, Places};

pub const NAME_COLUMN: usize = 1;

/// The number that ends a word and a number, such as `Participant 101`.
fn identifier(row: &Row) -> Option<&str> {
    let cell = row.cell(0);
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    (!word.is_empty() && word != cell).then(|| &cell[word.len()..])
}

pub fn recognises(cells: &Cells) -> bool {
    identifier(&cells.rows[1]).is_some()
}

pub fn places(cells: &Cells, column: Option<&str>) -> Result<Places> {
    let grade_column = match column {
        Some(title) => places::named_column(cells, title)?,
        None => find_grade_column(cells)?,
    };
    let maximum = places::maximum(&cells.rows[1], grade_column + 1)?;
    let mut students = Vec::new();
    for (index, row) in cells.rows.iter().enumerate().skip(1) {
        let Some(id) = identifier(row) else {
            bail!(
                "line {} begins with {}, and not with a student's identifier\n\
                 help: remove that line, or download the sheet again",
                row.line,
                quoted(row.cell(0))
            );
        };
        ensure!(
            places::maximum(row, grade_column + 1)?.value == maximum.value,
            "line {} has another highest grade than line {}\nhelp: download the sheet again",
            row.line,
            cells.rows[1].line
        );
        let name = row.cell(name_column(cells)).into();
        students.push(Listed { row: index, name, id: id.into() });
    }
    Ok(Places { grade_column, maximum, students })
}

/// Under blind marking the second column has the status, and only the first tells students apart.
fn name_column(cells: &Cells) -> usize {
    let names = || cells.rows[1..].iter().map(|row| row.cell(NAME_COLUMN));
    let distinct = names().collect::<BTreeSet<_>>().len();
    if 2 * distinct > names().count() { NAME_COLUMN } else { 0 }
}

fn find_grade_column(cells: &Cells) -> Result<usize> {
    let titles: Vec<&str> = cells.titles().cells().collect();
    if let Some(column) = titles.iter().position(|title| title.eq_ignore_ascii_case("grade")) {
        return Ok(column);
    }
    let values = |column| cells.rows[1..].iter().map(move |row| row.cell(column));
    let holds_grades =
        |column| values(column).all(|cell| cell.is_empty() || Number::read(cell).is_some());
    let is_constant = |column| {
        let first = cells.rows[1].cell(column);
        Number::read(first).is_some() && values(column).all(|cell| cell == first)
    };
    // Where all have the same grade already, the grades are constant too.
    let is_grade = |&column: &usize| {
        holds_grades(column) && is_constant(column + 1) && !is_constant(column + 2)
    };
    match (NAME_COLUMN..titles.len()).filter(is_grade).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        _ => bail!(
            "it is not clear which column has the grades\n\
             help: give its title with --column; the assignment must be graded in points"
        ),
    }
}
