//! The sheet that a teacher downloaded from the course, and filling it in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use encoding_rs::Encoding;
use ishitori_analysis::course::{FilledSheet, Layout};
use ishitori_analysis::text::quoted;

use super::places::{Recipient, SheetLayout, StudentRow};
use super::{canvas, moodle, moodle_rows};
use crate::sheet::Cells;
use crate::sheet::number::{self, Number};

/// What Canvas holds for a student who need not do the assignment.
const EXCUSED: &str = "EX";

#[derive(Clone, Copy, Default)]
pub struct SheetOptions<'a> {
    /// The title of the column for the grades, if the teacher has named it.
    pub column: Option<&'a str>,
    pub assignment_title: Option<&'a str>,
    /// The encoding to use if the sheet is not UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// Whether to replace the grades that the referee did not write.
    pub overwrites: bool,
}

/// The grade to enter for one recipient. Grades are fractions of the maximum.
pub struct NewGrade<'a> {
    /// `None` if the recipient is excluded or ungraded.
    pub share: Option<f64>,
    /// The grades that earlier uploads had for them.
    pub uploaded: &'a [f64],
}

pub struct CourseSheet {
    path: PathBuf,
    course: Layout,
    /// `None` for Canvas.
    moodle: Option<moodle::Columns>,
    overwrites: bool,
    cells: Cells,
    places: SheetLayout,
}

/// A sheet, with the rows that each recipient's grade goes in.
pub struct Matching {
    sheet: CourseSheet,
    /// For each student of the sheet, the index of their recipient.
    recipients: Vec<Option<usize>>,
    /// The label of each recipient who has no row, by the recipient's index.
    pub only_in_download: BTreeMap<usize, String>,
}

impl CourseSheet {
    pub fn read(path: &Path, options: SheetOptions) -> Result<CourseSheet> {
        let read = || CourseSheet::parse(path, &fs::read(path)?, options);
        read().map_err(|error| anyhow!("cannot fill in {}: {error:#}", path.display()))
    }

    pub(super) fn parse(path: &Path, bytes: &[u8], options: SheetOptions) -> Result<CourseSheet> {
        let cells = Cells::parse(bytes, options.encoding)?;
        ensure!(
            cells.rows.len() > 1,
            "it lists no students\nhelp: download it from the course again"
        );
        let are_titles =
            |rows: &[_]| canvas::are_titles(&rows[0]) || moodle::are_titles(&rows[0], &rows[1]);
        match cells.rows.windows(2).position(are_titles) {
            Some(0) => {}
            Some(titles) => bail!(
                "its titles are in line {}, and the course accepts no line above them\n\
                 help: remove what stands above the titles",
                cells.rows[titles].line
            ),
            None => bail!(
                "it begins neither as Canvas's gradebook does, with the titles `Student` and `ID`, \
                 nor as Moodle's grading worksheet, with titles and then `Participant 101`\n\
                 help: give the CSV file as the course wrote it, with its columns in their order"
            ),
        }
        let (course, places, moodle) = if canvas::are_titles(cells.titles()) {
            (
                Layout::Canvas,
                canvas::places(&cells, options.column, options.assignment_title)?,
                None,
            )
        } else {
            let columns = moodle::Columns::find(&cells, options.column)?;
            (Layout::Moodle, moodle::places(&cells, &columns)?, Some(columns))
        };
        Ok(CourseSheet {
            path: path.into(),
            course,
            moodle,
            overwrites: options.overwrites,
            cells,
            places,
        })
    }

    /// Finds each recipient's rows. `layout` is the layout of the download that they come from.
    pub fn match_with(self, layout: Layout, recipients: &[Recipient]) -> Result<Matching> {
        let path = self.path.display();
        ensure!(
            layout == self.course,
            "{path} goes with {}, and the submissions were read as {}\n\
             help: take the sheet and the submissions from the same course",
            self.course.description(),
            layout.description()
        );
        let mut rows = match &self.moodle {
            None => canvas::rows_of(&self.places, recipients),
            Some(columns) => moodle_rows::rows_of(&self.cells, columns, &self.places, recipients)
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
        let mut only_in_download = BTreeMap::new();
        for (index, own_rows) in rows.iter().enumerate() {
            if own_rows.is_empty() {
                only_in_download.insert(index, label(recipients[index].name, recipients[index].id));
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

    fn grade_of(&self, student: &StudentRow) -> &str {
        self.cells.rows[student.row].cell(self.places.grade_column)
    }

    /// Detects the decimal mark. Saving in a spreadsheet turns `20,00` into `20`, so after the
    /// maximum this tries every number in the students' rows.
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

    /// Whether the sheet says that a recipient's work was late.
    pub fn calls_late(&self, recipient: usize) -> bool {
        let mut students = self.sheet.places.students.iter().zip(&self.recipients);
        students.any(|(student, own)| *own == Some(recipient) && student.is_late)
    }

    /// Returns the filled sheet and a summary of it. `new_grades` has an item for each recipient.
    pub fn fill(&self, new_grades: &[NewGrade]) -> (Vec<u8>, FilledSheet) {
        let CourseSheet { cells, places, .. } = &self.sheet;
        let decimal_mark = self.sheet.decimal_mark();
        let to_enter_by_hand =
            self.only_in_download.iter().filter(|&(&index, _)| new_grades[index].share.is_some());
        let mut account = FilledSheet {
            course: self.sheet.course,
            column: cells.titles().cell(places.grade_column).into(),
            maximum: places.maximum.value,
            only_in_download: to_enter_by_hand.map(|(_, who)| who.clone()).collect(),
            filled: 0,
            only_in_sheet: self.only_in_sheet(),
            replaced: Vec::new(),
            kept: Vec::new(),
            locked: Vec::new(),
            without_points: Vec::new(),
            separator: cells.separator(),
            excused: Vec::new(),
        };
        let mut grades = BTreeMap::new();
        for (student, recipient) in places.students.iter().zip(&self.recipients) {
            let who = label(&student.name, Some(&student.id));
            let old = self.sheet.grade_of(student);
            let Some(NewGrade { share, uploaded }) = recipient.map(|at| &new_grades[at]) else {
                continue;
            };
            let written = |share: f64| number::write(share * places.maximum.value, decimal_mark);
            let value = |text: &str| Number::read(text).map(|number| number.value);
            let is_old = |share: f64| value(old) == value(&written(share));
            match *share {
                _ if old.eq_ignore_ascii_case(EXCUSED) => account.excused.push(who),
                _ if student.is_locked => account.locked.push(who),
                None => account.without_points.push(who),
                Some(share) if old.is_empty() || is_old(share) => {
                    drop(grades.insert(student.row, written(share)))
                }
                Some(share) if self.sheet.overwrites || uploaded.iter().copied().any(is_old) => {
                    account.replaced.push(format!("{who} had {old}"));
                    grades.insert(student.row, written(share));
                }
                Some(share) => {
                    account.kept.push(format!("{who} keeps {old}, in place of {}", written(share)))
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
