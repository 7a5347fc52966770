//! `referee compare` with an assignment: every part, and the points that `grade` would give.

use anyhow::Result;
use ishitori_analysis::compare::{ClassEntry, CompareSettings, Comparison};
use ishitori_analysis::course::{Assignment, PartResult, Points};
use ishitori_analysis::plan::BotSpec;
use ishitori_course::grade::{examine_parts, refuse_ungraded};
use ishitori_render::{OutputFormat, assignment, class};
use ishitori_runner::context::RunContext;
use serde::Serialize;

use crate::terminal::output;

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

/// Each bot's result in each part, with only what the assignment's hints allow.
pub fn examine(
    bots: &[BotSpec],
    assignment: &Assignment,
    settings: &CompareSettings,
    context: &RunContext,
) -> Result<Vec<Vec<PartResult>>> {
    let mut results = examine_parts(bots, assignment, settings, context)?;
    if let [bot] = bots {
        refuse_ungraded(&bot.name, &results[0])?;
    }
    results.iter_mut().flatten().for_each(|result| *result = assignment.hints.withheld(result));
    Ok(results)
}

/// Prints a bot's full results, as JSON if `format` is `None`.
pub fn print_one(
    bot: &BotSpec,
    assignment: &Assignment,
    results: &[PartResult],
    format: Option<OutputFormat>,
) -> Result<()> {
    let points = Points::new(assignment, results);
    match (format, results[0].comparison()) {
        (Some(format), _) => {
            output::document(assignment::document(assignment, results, bot), format)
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

/// Prints a row for each bot, as JSON if `format` is `None`. `settings` are those of the first part.
pub fn print_class(
    bots: &[BotSpec],
    assignment: &Assignment,
    results: &[Vec<PartResult>],
    settings: &CompareSettings,
    format: Option<OutputFormat>,
) -> Result<()> {
    let points = Vec::from_iter(results.iter().map(|own| Points::new(assignment, own)));
    let rows: Vec<ClassEntry> =
        results.iter().zip(bots).filter_map(|(own, bot)| own[0].class_entry(&bot.name)).collect();
    let Some(format) = format else {
        let with_points = |(first_part, points)| WithPoints { first_part, points };
        return output::json_list("bots", rows.iter().zip(points).map(with_points));
    };
    output::document(class::document(settings, &rows, None, Some(&points)), format)
}
