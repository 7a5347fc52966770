//! Which rows of Moodle's worksheet belong to each submission.
//!
//! A team's number may equal that of a student who is not in it. So teams are matched by their
//! names, and a student by both number and name.

use anyhow::{Result, bail};
use ishitori_analysis::text::quoted;
use unicode_normalization::UnicodeNormalization;

use super::moodle::Columns;
use super::places::{Recipient, RowsByRecipient, SheetLayout, StudentRow};
use crate::sheet::{Cells, Row};

/// The characters that Moodle removes from file names.
const DROPPED: &str = "&<>\"`|':\\/";
/// Moodle HTML-escapes a team's name. These remain of `&amp;` and the like once `&` is removed.
const ESCAPES: [&str; 3] = ["amp;", "lt;", "gt;"];
/// Characters to compare as spaces. Moodle writes `_` as a space, and unpacking on Windows turns
/// `*` and `?` into `_`.
const SPACED: [char; 3] = ['_', '*', '?'];

pub fn rows_of(
    cells: &Cells,
    columns: &Columns,
    places: &SheetLayout,
    all: &[Recipient],
) -> Result<RowsByRecipient> {
    let matched = |rows: &RowsByRecipient| rows.iter().filter(|rows| !rows.is_empty()).count();
    let mut best = places.rows_where(all, |recipient, student| {
        recipient.id == Some(&student.id)
            && bears_name(&cells.rows[student.row], columns, recipient.name)
    });
    let mut team_column = None;
    let titled = cells.titles().column_of("Group");
    let candidates = titled.map_or(2..columns.grade, |column| column..column + 1);
    for column in candidates.filter(|&column| column != columns.name) {
        let by_team = rows_of_teams(cells, places, all, column);
        if matched(&by_team) >= matched(&best).max(1) {
            best = by_team;
            team_column = Some(column);
        }
    }
    if let Some(column) = team_column {
        let team = |&student: &usize| cells.rows[places.students[student].row].cell(column);
        best.iter().try_for_each(|members| require_one_team(members.iter().map(team)))?;
    }
    Ok(best)
}

/// The rows that would match each recipient if `column` held team names.
fn rows_of_teams(
    cells: &Cells,
    places: &SheetLayout,
    all: &[Recipient],
    column: usize,
) -> RowsByRecipient {
    let team_of = |student: &StudentRow| as_in_download(cells.rows[student.row].cell(column));
    let teams: Vec<String> = places.students.iter().map(team_of).collect();
    let members = |recipient: &Recipient| {
        let name = as_in_download(recipient.name);
        (0..teams.len()).filter(|&at| !name.is_empty() && teams[at] == name).collect()
    };
    all.iter().map(members).collect()
}

/// Fails for two teams whose names differ only in characters that a download drops, since they
/// would share a grade.
fn require_one_team<'a>(mut teams: impl Iterator<Item = &'a str>) -> Result<()> {
    let first = teams.next().unwrap_or_default();
    if let Some(other) = teams.find(|team| *team != first) {
        bail!(
            "the teams {} and {} have one name in a download\n\
             help: rename one of them in Moodle, and download the sheet and the submissions again",
            quoted(first),
            quoted(other)
        );
    }
    Ok(())
}

/// Normalises a team's name to the characters that survive in a download.
fn as_in_download(name: &str) -> String {
    let unescaped = ESCAPES.iter().fold(name.to_owned(), |name, escape| name.replace(escape, ""));
    let kept: String =
        unescaped.replace(SPACED, " ").nfc().filter(|c| !DROPPED.contains(*c)).collect();
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether `name`, from the download, matches a row. It may be the student's full name, perhaps
/// after a team name or a username, or under blind marking the identifier.
fn bears_name(row: &Row, columns: &Columns, name: &str) -> bool {
    let name = letters_and_digits(name);
    let full_name = row.cell(columns.name);
    let mut words = full_name.split_whitespace().map(letters_and_digits);
    let has_full_name =
        !letters_and_digits(full_name).is_empty() && words.all(|word| name.contains(&word));
    has_full_name
        || !name.is_empty() && letters_and_digits(row.cell(columns.identifier)).starts_with(&name)
}

/// Also drops spaces, since some languages have none before the number: `Teilnehmer/in7`.
fn letters_and_digits(name: &str) -> String {
    name.to_lowercase().nfc().filter(|c| c.is_alphanumeric()).collect()
}
