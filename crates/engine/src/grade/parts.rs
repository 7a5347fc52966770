//! Examining bots in the parts of an assignment that follow the first.

use anyhow::Result;
use ishitori_analysis::compare::CompareSettings;
use ishitori_analysis::course::Assignment;
use ishitori_analysis::grades::BotGrade;
use ishitori_analysis::plan::Bot;
use ishitori_analysis::policy::Sampling;

use super::run::grade_one;
use crate::compare::compare_class;
use crate::context::RunContext;

/// Adds the later parts to each bot's grade, with up to `most_listed` mistakes and faults in each.
pub fn examine_later_parts(
    bots: &[Bot],
    grades: &mut [BotGrade],
    assignment: &Assignment,
    sampling: Sampling,
    most_listed: usize,
    context: &RunContext,
) -> Result<()> {
    for part in &assignment.parts[1..] {
        let comparing = CompareSettings {
            games: vec![part.game.clone()],
            sampling,
            positions: None,
            against: Vec::new(),
            baseline: None,
            most_listed,
            with_map: false,
            with_play: false,
        };
        let in_part = compare_class(bots, &comparing, context, grade_one)?;
        for (grade, in_part) in grades.iter_mut().zip(in_part) {
            grade.later_parts.push(in_part);
        }
    }
    Ok(())
}
