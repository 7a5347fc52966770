//! The sheet that a teacher downloaded from the course, and filling it in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use ishitori_analysis::course::{FilledSheet, Layout};
use ishitori_analysis::text::quoted;

use super::cells::Cells;
use super::number::{self, Number};
use super::places::{Listed, Places, Recipient};
use super::{canvas, moodle, moodle_rows};

/// What Canvas holds for a student who need not do the assignment.
const EXCUSED: &str = "EX";

/// What may tell which column the grades go in.
#[derive(Clone, Copy, Default)]
pub struct ColumnChoice<'a> {
    /// The title that the teacher has named.
    pub named: Option<&'a str>,
    pub assignment_title: Option<&'a str>,
}

pub struct CourseSheet {
    path: PathBuf,
    course: Layout,
    cells: Cells,
    places: Places,
}

/// A sheet, with the rows that each recipient's grade goes in.
pub struct Matching {
    sheet: CourseSheet,
    /// For each student of the sheet, the index of their recipient.
    recipients: Vec<Option<usize>>,
    pub only_in_download: Vec<String>,
}

impl CourseSheet {
    pub fn read(path: &Path, choice: ColumnChoice) -> Result<CourseSheet> {
        let read = || CourseSheet::parse(path, &fs::read(path)?, choice);
        read().map_err(|error| anyhow!("cannot fill in {}: {error:#}", path.display()))
    }

    pub(super) fn parse(path: &Path, bytes: &[u8], choice: ColumnChoice) -> Result<CourseSheet> {
        let cells = Cells::parse(bytes)?;
        let (course, places) = if canvas::recognises(&cells) {
            (Layout::Canvas, canvas::places(&cells, choice.named, choice.assignment_title)?)
        } else if moodle::recognises(&cells) {
            (Layout::Moodle, moodle::places(&cells, choice.named)?)
        } else {
            bail!(
                "it begins neither as Canvas's gradebook does, with the titles `Student` and `ID`, \
                 nor as Moodle's grading worksheet, with titles and then `Participant 101`\n\
                 help: give the CSV file as the course wrote it"
            );
        };
        Ok(CourseSheet { path: path.into(), course, cells, places })
    }

    /// Finds the rows of those in a download that has this `layout`.
    pub fn match_with(self, layout: Layout, recipients: &[Recipient]) -> Result<Matching> {
        let path = self.path.display();
        ensure!(
            layout == self.course,
            "{path} goes with {}, and the submissions were read as {}\n\
             help: take the sheet and the submissions from the same course",
            self.course.description(),
            layout.description()
        );
        let mut rows = match self.course {
            Layout::Canvas => canvas::rows_of(&self.places, recipients),
            _ => moodle_rows::rows_of(&self.cells, &self.places, recipients)
                .map_err(|error| anyhow!("cannot fill in {path}: {error}"))?,
        };
        for (own_rows, recipient) in rows.iter_mut().zip(recipients) {
            if own_rows.is_empty() && recipient.id.is_none() {
                own_rows.extend(self.places.student_called(recipient.name));
            }
        }
        ensure!(
            rows.iter().any(|rows| !rows.is_empty()) || recipients.iter().all(canvas::is_anonymous),
            "none of the students in {path} is among the submissions\n\
             help: download the sheet from the same assignment"
        );
        let mut by_student = vec![None; self.places.students.len()];
        let mut only_in_download = Vec::new();
        for (index, own_rows) in rows.iter().enumerate() {
            if own_rows.is_empty() {
                only_in_download.push(label(recipients[index].name, recipients[index].id));
            }
            for &student in own_rows {
                if let Some(other) = by_student[student].replace(index) {
                    bail!(
                        "line {} of {path} fits both {} and {}\n\
                         help: remove one of the submissions; or, if it is late work, name it after the \
                         student's id",
                        self.cells.rows[self.places.students[student].row].line,
                        quoted(recipients[other].name),
                        quoted(recipients[index].name)
                    );
                }
            }
        }
        Ok(Matching { sheet: self, recipients: by_student, only_in_download })
    }

    fn grade_of(&self, student: &Listed) -> &str {
        self.cells.rows[student.row].cell(self.places.grade_column)
    }

    /// Saving in a spreadsheet turns `20,00` into `20`, so any number of a student may have to tell.
    fn decimal_mark(&self) -> char {
        let students = || self.places.students.iter();
        let grades = students().map(|student| self.grade_of(student));
        let others = students().flat_map(|student| self.cells.rows[student.row].cells());
        let numbers = grades.chain(others).filter_map(Number::read);
        let mut numbers = [self.places.maximum].into_iter().chain(numbers);
        numbers.find_map(|number| number.decimal_mark).unwrap_or('.')
    }
}

impl Matching {
    pub fn only_in_sheet(&self) -> Vec<String> {
        let students = self.sheet.places.students.iter().zip(&self.recipients);
        let unmatched = students.filter(|(_, recipient)| recipient.is_none());
        unmatched.map(|(student, _)| label(&student.name, Some(&student.id))).collect()
    }

    /// The sheet's bytes, and an account of them. `shares` has each recipient's grade, out of 1.
    pub fn fill(&self, shares: &[f64]) -> (Vec<u8>, FilledSheet) {
        let CourseSheet { cells, places, .. } = &self.sheet;
        let decimal_mark = self.sheet.decimal_mark();
        let mut account = FilledSheet {
            course: self.sheet.course,
            column: cells.titles().cell(places.grade_column).into(),
            maximum: places.maximum.value,
            only_in_download: self.only_in_download.clone(),
            filled: 0,
            only_in_sheet: self.only_in_sheet(),
            replaced: Vec::new(),
            excused: Vec::new(),
        };
        let mut grades = BTreeMap::new();
        for (student, recipient) in places.students.iter().zip(&self.recipients) {
            let who = label(&student.name, Some(&student.id));
            let old = self.sheet.grade_of(student);
            match recipient {
                None => {}
                Some(_) if old.eq_ignore_ascii_case(EXCUSED) => account.excused.push(who),
                Some(recipient) => {
                    let new = number::write(shares[*recipient] * account.maximum, decimal_mark);
                    let value = |text| Number::read(text).map(|number| number.value);
                    if !old.is_empty() && value(old) != value(&new) {
                        account.replaced.push(format!("{who} had {old}"));
                    }
                    grades.insert(student.row, new);
                }
            }
        }
        account.filled = grades.len() as u64;
        (cells.with_values(places.grade_column, &grades), account)
    }
}

fn label(name: &str, id: Option<&str>) -> String {
    match id {
        Some(id) if name.split([' ', '_']).next_back() != Some(id) => format!("{name} ({id})"),
        _ => name.into(),
    }
}
