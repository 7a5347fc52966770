//! `referee compare` with an assignment: every part, and the points that `grade` would give.

use anyhow::Result;
use ishitori_analysis::compare::{ClassEntry, ClassStatus, CompareSettings, Comparison};
use ishitori_analysis::course::{Assignment, PartResult, Points};
use ishitori_analysis::plan::BotSpec;
use ishitori_course::grade::{examine_parts, refuse_ungraded};
use ishitori_render::{OutputFormat, assignment, class};
use ishitori_runner::context::RunContext;
use serde::Serialize;

use crate::terminal::output;

pub struct InParts<'a> {
    bots: &'a [BotSpec],
    assignment: &'a Assignment,
    /// The settings of the first part.
    settings: &'a CompareSettings,
    /// For each bot, its result in each part.
    results: Vec<Vec<PartResult>>,
}

/// A bot's JSON output: the fields for the first part alone, plus the points.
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
        bots: &'a [BotSpec],
        assignment: &'a Assignment,
        settings: &'a CompareSettings,
        context: &RunContext,
    ) -> Result<InParts<'a>> {
        let mut results = examine_parts(bots, assignment, settings, context)?;
        if let [bot] = bots {
            refuse_ungraded(&bot.name, &results[0])?;
        }
        results.iter_mut().flatten().for_each(|result| *result = assignment.hints.withheld(result));
        Ok(InParts { bots, assignment, settings, results })
    }

    pub fn is_flawless(&self) -> bool {
        self.results.iter().flatten().all(|part| part.status() == ClassStatus::Clean)
    }

    /// Whether every bot starts, and plays every part.
    pub fn all_play(&self) -> bool {
        self.results.iter().flatten().all(|part| part.status().has_run())
    }

    /// Prints the first bot's full results, as JSON if `format` is `None`.
    pub fn print_one(&self, format: Option<OutputFormat>) -> Result<()> {
        let (bot, results) = (&self.bots[0], &self.results[0]);
        let points = Points::new(self.assignment, results);
        match (format, results[0].comparison()) {
            (Some(format), _) => {
                output::document(assignment::document(self.assignment, results, bot), format)
            }
            (None, Some(first_part)) => {
                let later_parts = results[1..].iter().map(PartResult::comparison).collect();
                output::json(&WithPoints { first_part: OneBot { first_part, later_parts }, points })
            }
            (None, None) => {
                output::json(&WithPoints { first_part: results[0].class_entry(&bot.name), points })
            }
        }
    }

    /// Prints a row for each bot, as JSON if `format` is `None`.
    pub fn print_class(self, format: Option<OutputFormat>) -> Result<()> {
        let points =
            Vec::from_iter(self.results.iter().map(|own| Points::new(self.assignment, own)));
        let all = self.results.iter().zip(self.bots);
        let rows: Vec<ClassEntry> =
            all.filter_map(|(own, bot)| own[0].class_entry(&bot.name)).collect();
        let Some(format) = format else {
            let with_points = |(first_part, points)| WithPoints { first_part, points };
            return output::json_list("bots", rows.iter().zip(points).map(with_points));
        };
        output::document(class::document_with_points(self.settings, &rows, &points), format)
    }
}
