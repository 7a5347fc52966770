//! `referee compare --position`: what a bot does at one position.

use anyhow::Result;
use ishitori_analysis::compare::CompareSettings;
use ishitori_analysis::course::{Hints, SharedEntry};
use ishitori_analysis::plan::{BotSpec, GameSettings};
use ishitori_analysis::variants::PositionData;
use ishitori_render::{OutputFormat, comparison};
use ishitori_runner::compare::inspect;
use ishitori_runner::context::RunContext;

use crate::commands::subjects::Lineup;
use crate::config::{Problem, Setting, rules};
use crate::terminal::output;

pub struct AtPosition {
    position: PositionData,
    pub game: GameSettings,
    entry: SharedEntry,
}

impl AtPosition {
    /// Parses the position, and picks the game of the lineup that it belongs to.
    pub fn new(text: &str, lineup: &Lineup) -> Result<AtPosition, Problem> {
        let given = Setting::flag("--position", text);
        let index = lineup.game_of(&given);
        let game = lineup.games[index].clone();
        Ok(AtPosition {
            position: rules::unfinished(&game.rules, &given)?,
            game,
            entry: lineup.entry_in(index),
        })
    }

    /// Prints the bot's answers, as JSON if `format` is `None`. Returns whether they are flawless,
    /// judging only by what `hints` reveals.
    pub fn print(
        &self,
        bot: &BotSpec,
        settings: &CompareSettings,
        hints: Hints,
        is_for_student: bool,
        format: Option<OutputFormat>,
        context: &RunContext,
    ) -> Result<bool> {
        let mut found = inspect(&self.entry.applied_to(bot), &self.position, settings, context)?;
        hints.withhold_from_inspection(&mut found);
        output::despite_closing(match format {
            Some(format) => {
                output::document(comparison::document_at_position(&found, is_for_student), format)
            }
            None => output::json(&found),
        })?;
        Ok(found.is_flawless())
    }
}
