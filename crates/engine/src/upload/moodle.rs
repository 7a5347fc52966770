//! Moodle's grading worksheet. Its titles are in the teacher's language, so columns are told by
//! what they hold: `Participant 101` comes first, and the grade stands just before its maximum.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use ishitori_analysis::text::quoted;
use unicode_normalization::UnicodeNormalization;

use super::cells::{Cells, Row};
use super::number::Number;
use super::places::{self, Listed, Places, Recipient};

const NAME_COLUMN: usize = 1;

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

/// The indices in `places.students` of each recipient's rows.
///
/// A team's number may equal that of a student who is not in it. So teams are matched by their
/// names, and a student by both number and name.
pub fn rows_of(cells: &Cells, places: &Places, recipients: &[Recipient]) -> Vec<Vec<usize>> {
    let matching = |is_theirs: &dyn Fn(usize, usize) -> bool| -> Vec<Vec<usize>> {
        let rows = |whose| (0..places.students.len()).filter(|&at| is_theirs(whose, at)).collect();
        (0..recipients.len()).map(rows).collect()
    };
    let matched = |rows: &Vec<Vec<usize>>| rows.iter().filter(|rows| !rows.is_empty()).count();
    let names: Vec<String> = recipients.iter().map(|each| as_in_download(each.name)).collect();
    let row = |at: usize| &cells.rows[places.students[at].row];

    let mut best = matching(&|whose, at| {
        recipients[whose].id == Some(&places.students[at].id) && bears_name(row(at), &names[whose])
    });
    for column in NAME_COLUMN + 1..places.grade_column {
        let teams: Vec<String> =
            (0..places.students.len()).map(|at| as_in_download(row(at).cell(column))).collect();
        let by_team = matching(&|whose, at| !teams[at].is_empty() && teams[at] == names[whose]);
        if matched(&by_team) >= matched(&best).max(1) {
            best = by_team;
        }
    }
    best
}

/// Whether a row is that of someone whose download has this name: the student's own, perhaps with
/// a team's or a username before it, or under blind marking the identifier.
fn bears_name(row: &Row, name: &str) -> bool {
    let name = name.to_lowercase();
    let full_name = as_in_download(row.cell(NAME_COLUMN)).to_lowercase();
    let has_full_name =
        !full_name.is_empty() && full_name.split(' ').all(|word| name.contains(word));
    has_full_name
        || !name.is_empty() && as_in_download(row.cell(0)).to_lowercase().starts_with(&name)
}

/// A name without the marks that Moodle may drop from a file's name.
fn as_in_download(name: &str) -> String {
    let spaced = name.replace('_', " ");
    let kept: String = spaced.nfc().filter(|c| c.is_alphanumeric() || c.is_whitespace()).collect();
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}
