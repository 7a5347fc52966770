//! `referee compare` with an assignment: every part, and the points that `grade` would give.

use anyhow::Result;
use ishitori_analysis::compare::{ClassEntry, ClassStatus, CompareSettings, Comparison};
use ishitori_analysis::course::{Assignment, Points};
use ishitori_analysis::grades::BotGrade;
use ishitori_analysis::plan::Bot;
use ishitori_engine::compare::compare_class;
use ishitori_engine::context::RunContext;
use ishitori_engine::grade::{examine_later_parts, grade_one};
use ishitori_render::{OutputFormat, assignment, class};
use serde::Serialize;

use crate::terminal::output;

pub struct InParts<'a> {
    bots: &'a [Bot],
    assignment: &'a Assignment,
    /// Those of the first part.
    settings: &'a CompareSettings,
    grades: Vec<BotGrade>,
}

/// The JSON of a bot: what it would be for the first part alone, and the points.
#[derive(Serialize)]
struct WithPoints<T> {
    #[serde(flatten)]
    first_part: T,
    #[serde(flatten)]
    points: Points,
}

#[derive(Serialize)]
struct OneBot<'a> {
    #[serde(flatten)]
    first_part: &'a Comparison,
    /// Null for a part that the bot does not play.
    later_parts: Vec<Option<&'a Comparison>>,
}

impl<'a> InParts<'a> {
    pub fn examine(
        bots: &'a [Bot],
        assignment: &'a Assignment,
        settings: &'a CompareSettings,
        context: &RunContext,
    ) -> Result<InParts<'a>> {
        let mut grades = compare_class(bots, settings, context, grade_one)?;
        let CompareSettings { sampling, most_listed, .. } = *settings;
        examine_later_parts(bots, &mut grades, assignment, sampling, most_listed, context)?;
        grades.iter_mut().for_each(|grade| assignment.hints.withhold_from_grade(grade));
        Ok(InParts { bots, assignment, settings, grades })
    }

    pub fn is_flawless(&self) -> bool {
        let mut parts = self.grades.iter().flat_map(BotGrade::parts);
        parts.all(|part| part.entry.status == ClassStatus::Clean)
    }

    /// Whether every bot starts, and plays every part.
    pub fn all_play(&self) -> bool {
        self.grades.iter().flat_map(BotGrade::parts).all(|part| part.comparison.is_some())
    }

    fn points(&self, grade: &BotGrade) -> Points {
        Points::new(self.assignment, Some(grade))
    }

    /// Prints the first bot in full. Without a `format`, that is as JSON.
    pub fn print_one(&self, format: Option<OutputFormat>) -> Result<()> {
        let grade = &self.grades[0];
        let points = self.points(grade);
        match (format, &grade.comparison) {
            (Some(format), _) => output::document(
                assignment::document(self.assignment, grade, &self.bots[0]),
                format,
            ),
            (None, Some(first_part)) => {
                let later_parts = grade.later_parts.iter().map(|part| part.comparison.as_ref());
                let first_part = OneBot { first_part, later_parts: later_parts.collect() };
                output::json(&WithPoints { first_part, points })
            }
            (None, None) => output::json(&WithPoints { first_part: &grade.entry, points }),
        }
    }

    /// Prints a row for each bot. Without a `format`, that is as JSON.
    pub fn print_class(self, format: Option<OutputFormat>) -> Result<()> {
        let points: Vec<Points> = self.grades.iter().map(|grade| self.points(grade)).collect();
        let rows: Vec<ClassEntry> = self.grades.into_iter().map(|grade| grade.entry).collect();
        let Some(format) = format else {
            let with_points = |(first_part, points)| WithPoints { first_part, points };
            return output::json_list("bots", rows.iter().zip(points).map(with_points));
        };
        output::document(class::document_with_points(self.settings, &rows, &points), format)
    }
}
