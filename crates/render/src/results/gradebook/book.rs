//! The whole class's grades, and the files that they are written to.

use std::path::Path;

use anyhow::Result;
use ishitori_analysis::grades::{ClassTournament, Grades, Student};
use ishitori_analysis::policy::Chance;
use ishitori_analysis::text::{list_some, names, percent, plural};

use super::row::GradeRow;
use super::sheet::sheet;
use super::{class_page, feedback, teacher_page};
use crate::document::{Body, Document, OutputFormat, Table, or_dash};
use crate::formats;

/// Excel takes a CSV file without this mark for one in a legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The files that are about the whole class. The pages of feedback follow them.
const CLASS_FILES: [ClassFile; 4] =
    [ClassFile::ClassPage, ClassFile::TeacherPage, ClassFile::Csv, ClassFile::Workbook];

#[derive(Clone, Copy)]
enum ClassFile {
    ClassPage,
    TeacherPage,
    Csv,
    Workbook,
}

impl ClassFile {
    fn path(self) -> &'static str {
        match self {
            ClassFile::ClassPage => "index.html",
            ClassFile::TeacherPage => "teacher.html",
            ClassFile::Csv => "grades.csv",
            ClassFile::Workbook => "grades.xlsx",
        }
    }
}

pub struct Gradebook {
    pub rows: Vec<GradeRow>,
    tournament: Option<ClassTournament>,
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
        let mut grades = grades.grades.into_iter().enumerate();
        for (index, (student, name)) in students.into_iter().zip(own_names).enumerate() {
            let grade = if student.failure.is_none() { grades.next() } else { None };
            let feedback = format!("feedback/{}.html", file_names[index]);
            let unpacked = format!("{}/{index}/", scratch.display());
            let mut row = GradeRow::ungraded(student, name, feedback, unpacked);
            row.alias = aliases.as_ref().map(|aliases| aliases[index].clone());
            if let Some((bot, grade)) = grade {
                row.enter_grade(bot, grade);
                let standing = book.tournament.as_ref().and_then(|class| class.standing(bot));
                row.place = standing.map(|standing| standing.place);
            }
            book.rows.push(row);
        }
        book
    }

    /// The path of each file within the folder of grades.
    pub fn paths(&self) -> Vec<String> {
        let feedback = self.rows.iter().map(|row| row.feedback.clone());
        CLASS_FILES.iter().map(|file| file.path().into()).chain(feedback).collect()
    }

    /// Makes the file that has this index among the [`paths`](Self::paths).
    pub fn file(&self, index: usize) -> Result<Vec<u8>> {
        let tournament = self.tournament.as_ref();
        let grades = || Document::new(|_| {}).with_sheet(|_| sheet(&self.rows));
        match CLASS_FILES.get(index) {
            Some(ClassFile::ClassPage) => {
                let with_bots = self.rows.iter().filter(|row| row.index.is_some());
                let names = with_bots.map(GradeRow::public_name).collect();
                bytes("", class_page::document(tournament, names), OutputFormat::Html)
            }
            Some(ClassFile::TeacherPage) => {
                bytes("", teacher_page::document(&self.rows), OutputFormat::Html)
            }
            Some(ClassFile::Csv) => bytes(BYTE_ORDER_MARK, grades(), OutputFormat::Csv),
            Some(ClassFile::Workbook) => bytes("", grades(), OutputFormat::Xlsx),
            None => {
                let row = &self.rows[index - CLASS_FILES.len()];
                let page =
                    formats::to_string(feedback::document(row, tournament), OutputFormat::Html)?;
                Ok(page.replace(&row.scratch, "").into_bytes())
            }
        }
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
            self.remarks(body);
            body.paragraph(format!(
                "Graded {}. {} has grades.xlsx and grades.csv, a page for each student in \
                 feedback, your overview in teacher.html, and the standings in index.html.",
                plural(self.rows.len() as u64, "submission"),
                out.display()
            ));
        })
    }

    /// Tells of the submissions whose scores are not those of a full, repeatable examination.
    fn remarks(&self, body: &mut Body) {
        for row in &self.rows {
            let is_complete = row.comparison.as_ref().is_some_and(|found| found.summary.complete);
            if let Some(detail) = row.detail.as_ref().filter(|_| !is_complete) {
                body.paragraph(format!("{}: {detail}", row.bot));
            }
        }
        let unseeded = self.rows.iter().filter(|row| row.chance == Some(Chance::Unseeded));
        let names = Vec::from_iter(unseeded.map(|row| &row.bot));
        if !names.is_empty() {
            body.paragraph(format!(
                "These gave different answers to the same question, so their scores may not \
                 repeat: {}.",
                list_some(names.iter(), 10, "and")
            ));
        }
    }
}

/// A `prefix`, and then the document.
fn bytes(prefix: &str, document: Document, format: OutputFormat) -> Result<Vec<u8>> {
    let mut bytes = Vec::from(prefix);
    formats::write(document, format, &mut bytes)?;
    Ok(bytes)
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
