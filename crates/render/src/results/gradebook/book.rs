//! The whole class's grades, and the files that they are written to.

use std::path::Path;

use anyhow::Result;
use ishitori_analysis::course::{Assignment, Hints, Points};
use ishitori_analysis::grades::{ClassTournament, Grades, Reranking, Student};
use serde::Serialize;

use super::row::GradeRow;
use super::sheet::sheet;
use super::{class_page, feedback, gradescope, summary, teacher_page};
use crate::document::{Document, OutputFormat};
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
    /// How many of the rows are those of an earlier run.
    kept: usize,
    tournament: Option<ClassTournament>,
    hints: Hints,
}

impl Gradebook {
    /// `grades` has a grade only for each student with a bot. Submissions were unpacked into
    /// numbered folders in `scratch`.
    pub fn new(
        students: Vec<Student>,
        grades: Grades,
        assignment: &Assignment,
        scratch: &Path,
    ) -> Gradebook {
        let mut book = Gradebook {
            rows: Vec::new(),
            kept: 0,
            tournament: grades.tournament,
            hints: assignment.hints,
        };
        let mut grades = grades.grades.into_iter().enumerate();
        for (index, student) in students.into_iter().enumerate() {
            let grade = if student.failure.is_none() { grades.next() } else { None };
            let points = Points::new(assignment, grade.as_ref().map(|(_, grade)| grade));
            let unpacked = format!("{}/{index}/", scratch.display());
            let mut row = GradeRow::ungraded(student, points, unpacked);
            if let Some((bot, grade)) = grade {
                row.enter_grade(bot, grade);
                row.place = book.place_of(bot);
            }
            book.rows.push(row);
        }
        book
    }

    fn place_of(&self, bot: usize) -> Option<usize> {
        Some(self.tournament.as_ref()?.standing(bot)?.place)
    }

    /// Adds the rows of an earlier run. In the `reranking`, their bots follow those of this run.
    pub fn join(&mut self, kept: Vec<GradeRow>, reranking: Reranking) {
        self.tournament = reranking.tournament;
        self.kept = kept.len();
        let graded_now = self.rows.iter().filter(|row| row.index.is_some()).count();
        let mut rows = std::mem::take(&mut self.rows);
        let numbered = |(index, row)| GradeRow { index: Some(index), ..row };
        rows.extend((graded_now..).zip(kept).map(numbered));
        for row in &mut rows {
            let Some(bot) = row.index else { continue };
            row.same_play = reranking.same_play[bot];
            if reranking.is_computed || bot < graded_now {
                row.place = self.place_of(bot);
            }
        }
        rows.sort_by(|a, b| a.bot.cmp(&b.bot));
        self.rows = rows;
    }

    /// The row that has this name, which must be a student's.
    pub fn row(&self, bot: &str) -> &GradeRow {
        self.rows.iter().find(|row| row.bot == bot).expect("every student has a row")
    }

    /// Keeps from the rows what the hints keep from students, for when a student reads them.
    pub fn withhold_findings(&mut self) {
        for row in self.rows.iter_mut().filter(|_| self.hints != Hints::All) {
            row.finding = None;
        }
    }

    pub fn gradescope(&self, row: &GradeRow) -> Result<impl Serialize> {
        gradescope::results(row, self.hints)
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
                let mut with_bots =
                    Vec::from_iter(self.rows.iter().filter(|row| row.index.is_some()));
                with_bots.sort_by_key(|row| row.index);
                let names = with_bots.into_iter().map(GradeRow::public_name).collect();
                let page = class_page::document(tournament, names, self.rows.len(), self.hints);
                bytes("", page, OutputFormat::Html)
            }
            Some(ClassFile::TeacherPage) => {
                bytes("", teacher_page::document(&self.rows), OutputFormat::Html)
            }
            Some(ClassFile::Csv) => bytes(BYTE_ORDER_MARK, grades(), OutputFormat::Csv),
            Some(ClassFile::Workbook) => bytes("", grades(), OutputFormat::Xlsx),
            None => {
                let row = &self.rows[index - CLASS_FILES.len()];
                Ok(self.feedback(row, OutputFormat::Html)?.into_bytes())
            }
        }
    }

    /// The feedback for the student of one row.
    pub fn feedback(&self, row: &GradeRow, format: OutputFormat) -> Result<String> {
        let document = feedback::document(row, self.tournament.as_ref(), self.hints);
        Ok(formats::to_string(document, format)?.replace(&row.scratch, ""))
    }

    /// The sentence of that feedback which gives the place.
    pub fn place_sentence(&self, row: &GradeRow) -> Option<String> {
        feedback::place(row, self.tournament.as_ref()?)
    }

    /// What the teacher is told when the files have been written to `out`.
    pub fn summary<'a>(&'a self, out: &'a Path) -> Document<'a> {
        summary::document(&self.rows, self.kept, out)
    }
}

/// A `prefix`, and then the document.
fn bytes(prefix: &str, document: Document, format: OutputFormat) -> Result<Vec<u8>> {
    let mut bytes = Vec::from(prefix);
    formats::write(document, format, &mut bytes)?;
    Ok(bytes)
}
