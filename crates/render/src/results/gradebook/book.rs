//! The whole class's grades, and the files that they are written to.

use std::path::Path;

use anyhow::Result;
use ishitori_analysis::grades::{Grades, Student};
use ishitori_analysis::report::{EventReport, Report};
use ishitori_analysis::text::{names, percent, plural};

use super::feedback;
use super::row::GradeRow;
use super::sheet::sheet;
use crate::document::{Document, OutputFormat, Table, or_dash};
use crate::formats;
use crate::results::tournament::{self, Audience};

/// Excel takes a CSV file without this mark for one in a legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Gradebook {
    pub rows: Vec<GradeRow>,
    tournament: Option<Report>,
}

impl Gradebook {
    /// `own_names` and `aliases` have a name for each student; `grades` has a grade only for
    /// each with a bot. Submissions were unpacked into numbered folders in `scratch`.
    pub fn new(
        students: Vec<Student>,
        own_names: Vec<String>,
        aliases: Option<Vec<String>>,
        grades: Grades,
        scratch: &Path,
    ) -> Gradebook {
        let file_names = names::distinct(own_names.iter().map(|name| names::for_file(name)));
        let mut book = Gradebook { rows: Vec::new(), tournament: grades.tournament };
        let mut grades = grades.grades.into_iter();
        for (index, (student, name)) in students.into_iter().zip(own_names).enumerate() {
            let grade = if student.failure.is_none() { grades.next() } else { None };
            let feedback = format!("feedback/{}.html", file_names[index]);
            let unpacked = format!("{}/{index}/", scratch.display());
            let mut row = GradeRow::ungraded(student, name, feedback, unpacked);
            row.alias = aliases.as_ref().map(|aliases| aliases[index].clone());
            if let Some(grade) = grade {
                row.enter_grade(grade);
                row.place =
                    book.event().and_then(|event| Some(event.standing(row.public_name())?.rank));
            }
            book.rows.push(row);
        }
        book
    }

    /// The class tournament's one event.
    fn event(&self) -> Option<&EventReport> {
        self.tournament.as_ref()?.events.first()
    }

    /// The files of the folder of grades, each as its path there and its bytes. A page of
    /// feedback is made only when it is asked for.
    pub fn files(&self) -> impl Iterator<Item = Result<(String, Vec<u8>)>> {
        let grades = || Document::new(|_| {}).with_sheet(|_| sheet(&self.rows));
        let shared = [
            file("index.html", "", self.index(), OutputFormat::Html),
            file("grades.csv", BYTE_ORDER_MARK, grades(), OutputFormat::Csv),
            file("grades.xlsx", "", grades(), OutputFormat::Xlsx),
        ];
        let feedback = self.rows.iter().map(|row| {
            let page =
                formats::to_string(feedback::document(row, self.event()), OutputFormat::Html)?;
            Ok((row.feedback.clone(), page.replace(&row.scratch, "").into_bytes()))
        });
        shared.into_iter().chain(feedback)
    }

    /// What the teacher is told when the files have been written to `out`.
    pub fn summary<'a>(&'a self, out: &'a Path) -> Document<'a> {
        Document::new(move |body| {
            body.table(
                Table::default()
                    .text(["bot", "status"])
                    .figures(["score", "perfect", "random", "place"])
                    .rows(self.rows.iter().map(summary_row)),
            );
            for row in self.rows.iter().filter(|row| row.comparison.is_none()) {
                if let Some(detail) = &row.detail {
                    body.paragraph(format!("{}: {detail}", row.bot));
                }
            }
            body.paragraph(format!(
                "Graded {}. {} has grades.xlsx and grades.csv, a page for each student in \
                 feedback, and the standings in index.html.",
                plural(self.rows.len() as u64, "submission"),
                out.display()
            ));
        })
    }

    /// The standings, for the whole class to see.
    fn index(&self) -> Document<'_> {
        match &self.tournament {
            Some(report) => tournament::document(report, Audience::Entrants),
            None => Document::new(|body| {
                body.title("Ishitori tournament");
                body.outcome("Fewer than two bots play, so there is no class tournament.");
            }),
        }
    }
}

/// A file's path, and its bytes: a `prefix`, and then the document.
fn file(
    path: &str,
    prefix: &str,
    document: Document,
    format: OutputFormat,
) -> Result<(String, Vec<u8>)> {
    let mut bytes = Vec::from(prefix);
    formats::write(document, format, &mut bytes)?;
    Ok((path.into(), bytes))
}

fn summary_row(row: &GradeRow) -> Vec<String> {
    vec![
        row.bot.clone(),
        row.status.to_string(),
        percent(row.score),
        or_dash(row.against_perfect, percent),
        or_dash(row.against_random, percent),
        or_dash(row.place, |place| place.to_string()),
    ]
}
