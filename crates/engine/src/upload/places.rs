//! Where a course's sheet keeps what.

use anyhow::{Result, anyhow, bail};
use ishitori_analysis::text::names::folded;
use ishitori_analysis::text::{quoted, suggest};

use super::cells::{Cells, Row};
use super::number::Number;

/// A student or team whose grade is to be entered.
pub struct Recipient<'a> {
    /// As the download has it.
    pub name: &'a str,
    pub id: Option<&'a str>,
}

pub struct Places {
    pub grade_column: usize,
    pub maximum: Number,
    pub students: Vec<Listed>,
}

/// For each recipient, the indices of their rows among the [`Places::students`].
pub type RowsByRecipient = Vec<Vec<usize>>;

impl Places {
    pub fn rows_where(
        &self,
        recipients: &[Recipient],
        is_theirs: impl Fn(&Recipient, &Listed) -> bool,
    ) -> RowsByRecipient {
        let rows = |recipient| {
            let all = 0..self.students.len();
            all.filter(|&at| is_theirs(recipient, &self.students[at])).collect()
        };
        recipients.iter().map(rows).collect()
    }

    /// The one student who has this id, or the words of this name in any order. That is all that
    /// is known of work from outside the course.
    pub fn student_called(&self, name: &str) -> Option<usize> {
        let words = sorted_words(name);
        let is_theirs =
            |student: &Listed| student.id == name || sorted_words(&student.name) == words;
        let mut all = (0..self.students.len()).filter(|&at| is_theirs(&self.students[at]));
        all.next().filter(|_| !words.is_empty() && all.next().is_none())
    }
}

fn sorted_words(name: &str) -> Vec<String> {
    let words = name.split([' ', ',', '_']).filter(|word| !word.is_empty());
    let mut words = Vec::from_iter(words.map(folded));
    words.sort();
    words
}

/// A student's row.
pub struct Listed {
    pub row: usize,
    pub name: String,
    pub id: String,
}

/// The column of this title, which the teacher has named.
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
