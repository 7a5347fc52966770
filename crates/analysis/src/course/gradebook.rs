//! The grades of a whole class.

use super::assignment::Assignment;
use super::grade_row::{Describe, GradeRow};
use super::part_result::PartResult;
use super::student::Student;
use crate::grades::{ClassTournament, group_by_key};
use crate::sorting::Sort;

pub struct Gradebook {
    pub assignment: Assignment,
    pub rows: Vec<GradeRow>,
    /// The class tournament, which identifies each bot by its index in `rows`.
    pub tournament: Option<ClassTournament>,
}

impl Gradebook {
    /// Builds the gradebook without the class tournament's places.
    pub fn new(assignment: Assignment, students: Vec<Student>, describe: Describe) -> Gradebook {
        let row = |student| GradeRow::new(student, &assignment, describe);
        let mut rows = Vec::from_iter(students.into_iter().map(row));
        let mut shared = group_by_key(rows.iter().map(play_in_all_parts));
        shared.retain(|group| group.len() > 1);
        shared.order_by(Ord::cmp);
        for (number, group) in (1..).zip(shared) {
            group.into_iter().for_each(|index| rows[index].same_play = Some(number));
        }
        Gradebook { assignment, rows, tournament: None }
    }

    /// Gives each bot its place in the class tournament.
    pub fn rank(&mut self, tournament: Option<ClassTournament>) {
        for standing in tournament.iter().flat_map(|it| &it.standings) {
            self.rows[standing.bot].place = Some(standing.place);
        }
        self.tournament = tournament;
    }
}

/// The digest of the bot's answers in each part that it plays. `None` if it plays no part, or if
/// some of its answers are unknown.
fn play_in_all_parts(row: &GradeRow) -> Option<Vec<Option<&str>>> {
    let is_known = |result: &PartResult| result.play.is_some() || !result.status().has_run();
    let digests = row.results().iter().map(|result| Some(&*result.play.as_ref()?.digest));
    (row.competes() && row.has_run() && row.results().iter().all(is_known))
        .then(|| digests.collect())
}
