//! The location of the grades and the students in a course's sheet.

use anyhow::{Result, anyhow, bail};
use ishitori_analysis::text::names::sorted_words;
use ishitori_analysis::text::{quoted, suggest};

use crate::sheet::number::Number;
use crate::sheet::{Cells, Row};

/// A student or team whose grade is to be entered.
pub struct Recipient<'a> {
    /// The name in the download.
    pub name: &'a str,
    pub id: Option<&'a str>,
}

pub struct SheetLayout {
    pub grade_column: usize,
    pub maximum: Number,
    pub students: Vec<StudentRow>,
}

/// For each recipient, the indices of their rows among the [`SheetLayout::students`].
pub type RowsByRecipient = Vec<Vec<usize>>;

impl SheetLayout {
    pub fn rows_where(
        &self,
        recipients: &[Recipient],
        is_theirs: impl Fn(&Recipient, &StudentRow) -> bool,
    ) -> RowsByRecipient {
        let rows = |recipient| {
            let all = 0..self.students.len();
            all.filter(|&at| is_theirs(recipient, &self.students[at])).collect()
        };
        recipients.iter().map(rows).collect()
    }

    /// Finds the only student whose id is `name`, or whose name has the same words in any order. A
    /// submission from outside the course platform has nothing else to match by.
    pub fn student_called(&self, name: &str) -> Option<usize> {
        let words = sorted_words(name);
        let is_theirs =
            |student: &StudentRow| student.id == name || sorted_words(&student.name) == words;
        let mut all = (0..self.students.len()).filter(|&at| is_theirs(&self.students[at]));
        all.next().filter(|_| !words.is_empty() && all.next().is_none())
    }
}

/// A student's row.
pub struct StudentRow {
    pub row: usize,
    pub name: String,
    pub id: String,
    /// Whether the course platform refuses changes to this student's grade.
    pub is_locked: bool,
    pub is_late: bool,
}

/// Finds the only column with this title, which the teacher gave in `--column`.
pub fn named_column(cells: &Cells, title: &str) -> Result<usize> {
    let titles = cells.titles().cells().enumerate();
    let found: Vec<usize> =
        titles.filter(|(_, own)| *own == title.trim()).map(|(column, _)| column).collect();
    match found[..] {
        [only] => Ok(only),
        [] => bail!(
            "it has no column {}\nhelp: {}",
            quoted(title),
            suggest(title, cells.titles().cells())
        ),
        _ => bail!("it has several columns {}\nhelp: download it again", quoted(title)),
    }
}

/// The highest grade, from the cell that should hold it.
pub fn maximum(row: &Row, column: usize) -> Result<Number> {
    let text = row.cell(column);
    Number::read(text).filter(|number| number.value > 0.0).ok_or_else(|| {
        anyhow!(
            "line {} gives the highest grade as {}, which is no plain number above 0\n\
             help: write it like 20 or 20.00; the course must grade this assignment in points",
            row.line,
            quoted(text)
        )
    })
}
