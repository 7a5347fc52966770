//! `adjustments.csv`, in which the teacher overrules the referee.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::Encoding;
use ishitori_analysis::course::Adjustment;
use ishitori_analysis::text::names::sorted_words;
use ishitori_analysis::text::{list, nearest, points, quoted, suggest};

use super::file::{Identity, Record};
use crate::sheet::number::Number;
use crate::sheet::{Cells, Row};

pub const ADJUSTMENTS: &str = "adjustments.csv";
/// With the byte-order mark, Excel saves the file as UTF-8 again.
pub const ADJUSTMENTS_HEADER: &str = "\u{feff}student,points,factor,exclude,reason\n";
const TITLES: [&str; 5] = ["student", "points", "factor", "exclude", "reason"];
/// Allows a bonus, but still catches `80` written for `80%`. Adjusted points are limited to this
/// multiple of the maximum too.
const LARGEST_FACTOR: f64 = 2.0;

/// Each student's adjustment, if they have one.
pub fn read_adjustments(
    dir: &Path,
    students: &[Record],
    max_points: f64,
    encoding: Option<&'static Encoding>,
) -> Result<Vec<Option<Adjustment>>> {
    let path = dir.join(ADJUSTMENTS);
    let read = || {
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        adjustments(&Cells::parse(&bytes, encoding)?, students, max_points)
    };
    read().map_err(|error| anyhow!("cannot apply {}: {error:#}", path.display()))
}

fn adjustments(
    cells: &Cells,
    students: &[Record],
    max_points: f64,
) -> Result<Vec<Option<Adjustment>>> {
    let mut all = vec![None; students.len()];
    if cells.rows.is_empty() {
        return Ok(all);
    }
    let first = cells.rows.iter().position(|row| row.column_of(TITLES[0]).is_some());
    let first = first.with_context(|| {
        format!("it has no column `student`\nhelp: begin it with the line {}", TITLES.join(","))
    })?;
    let titles = &cells.rows[first];
    for above in &cells.rows[..first] {
        ensure!(
            student_called(above.cell(0), students).is_err(),
            "line {} stands above the titles\nhelp: move it below them",
            above.line
        );
    }
    for (column, title) in titles.cells().enumerate().filter(|(_, title)| !title.is_empty()) {
        ensure!(
            TITLES.contains(&title.to_lowercase().as_str()),
            "its column {} would be ignored\nhelp: {}",
            quoted(title),
            suggest(title, TITLES)
        );
        ensure!(
            titles.column_of(title) == Some(column),
            "it has two columns {}\nhelp: remove one",
            quoted(title)
        );
    }
    let mut lines = vec![None; students.len()];
    for row in &cells.rows[first + 1..] {
        let (student, adjustment) = read_row(row, titles, students, max_points)
            .with_context(|| format!("line {}", row.line))?;
        if let Some(other) = lines[student].replace(row.line) {
            let name = quoted(&students[student].identity.bot);
            bail!("lines {other} and {} are both about {name}\nhelp: merge them", row.line);
        }
        all[student] = Some(adjustment).filter(|it| *it != Adjustment::default());
    }
    Ok(all)
}

fn read_row(
    row: &Row,
    titles: &Row,
    students: &[Record],
    max_points: f64,
) -> Result<(usize, Adjustment)> {
    if let Some((_, stray)) =
        row.cells().enumerate().find(|(at, cell)| !cell.is_empty() && titles.cell(*at).is_empty())
    {
        bail!(
            "{} is in no column\nhelp: put quotation marks around a cell that has a comma",
            quoted(stray)
        );
    }
    let cell =
        |title| titles.column_of(title).map(|at| row.cell(at)).filter(|cell| !cell.is_empty());
    let number = |title, most: f64, example: &str| {
        let Some(text) = cell(title) else { return Ok(None) };
        let value = match text.strip_suffix('%').filter(|_| title == "factor") {
            Some(percent) => Number::read(percent).map(|number| number.value / 100.0),
            None => Number::read(text).map(|number| number.value),
        };
        value.filter(|&value| value <= most).map(Some).with_context(|| {
            format!(
                "`{title}` is {}, which is no number from 0 to {}\nhelp: write it like {example}",
                quoted(text),
                points(most)
            )
        })
    };
    let excludes = match cell("exclude").map(str::to_lowercase).as_deref() {
        Some("yes" | "y" | "true" | "x" | "1") => true,
        Some("no" | "n" | "false" | "0") | None => false,
        Some(other) => {
            bail!("`exclude` is {}\nhelp: write `yes`, or leave it empty", quoted(other))
        }
    };
    let adjustment = Adjustment {
        points: number("points", LARGEST_FACTOR * max_points, "7.5")?,
        factor: number("factor", LARGEST_FACTOR, "0.8 or 80%")?,
        excludes,
        reason: cell("reason").map(|text| Vec::from_iter(text.split_whitespace()).join(" ")),
    };
    let name = cell("student").context("it names no student\nhelp: write an id or a name")?;
    Ok((student_called(name, students)?, adjustment))
}

/// Finds the only student whose id is `text`, or whose name has the words of `text` in any order.
fn student_called(text: &str, students: &[Record]) -> Result<usize> {
    // A spreadsheet drops the zeros before an id, and grades.csv puts `'` before some names.
    let text = text.trim_start_matches('\'');
    let is_id = |id: &str| id == text || id.parse::<u64>().is_ok_and(|id| text.parse() == Ok(id));
    let numbered =
        |it: &Identity| if it.bot == it.name { format!("{} (1)", it.bot) } else { it.bot.clone() };
    let words = sorted_words(text);
    let fits = |&at: &usize| {
        let identity = &students[at].identity;
        identity.id.as_deref().is_some_and(is_id)
            || [&identity.name, &identity.bot, &numbered(identity)]
                .iter()
                .any(|name| sorted_words(name) == words)
    };
    match Vec::from_iter((0..students.len()).filter(fits))[..] {
        [only] => Ok(only),
        [] => {
            let near = nearest(text, students.iter().map(|it| it.identity.bot.as_str()));
            let help = near.map_or("write an id, such as 102, or a name as grades.csv has it; a student who has handed nothing in is graded in the course itself".into(), |name| {
                format!("did you mean {}?", quoted(name))
            });
            bail!("{} matches no student\nhelp: {help}", quoted(text))
        }
        ref several => {
            let unique = |&at: &usize| {
                let identity = &students[at].identity;
                quoted(
                    &identity
                        .id
                        .clone()
                        .filter(|id| !is_id(id))
                        .unwrap_or_else(|| numbered(identity)),
                )
            };
            bail!(
                "{} matches {} students\nhelp: write {}",
                quoted(text),
                several.len(),
                list(several.iter().map(unique), "or")
            )
        }
    }
}
