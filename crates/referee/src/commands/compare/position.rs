//! `referee compare --position`: what a bot does at one position.

use anyhow::Result;
use ishitori_analysis::compare::CompareSettings;
use ishitori_analysis::course::Hints;
use ishitori_analysis::plan::{Bot, GameSettings};
use ishitori_analysis::variants::PositionData;
use ishitori_engine::compare::inspect;
use ishitori_engine::context::RunContext;
use ishitori_render::{OutputFormat, comparison};

use crate::config::{Problem, Setting, game_of, part_of, rules};
use crate::terminal::output;

pub struct AtPosition {
    position: PositionData,
    pub game: GameSettings,
}

impl AtPosition {
    /// Reads the position in the one of the `games` that it is meant for. They may be the parts of
    /// an assignment.
    pub fn new(text: &str, games: &[GameSettings], are_parts: bool) -> Result<AtPosition, Problem> {
        let given = Setting::flag("--position", text);
        let game = if are_parts { part_of } else { game_of }(games.to_vec(), &given);
        Ok(AtPosition { position: rules::unfinished(&game.rules, &given)?, game })
    }

    /// Prints the bot's answers, without a `format` as JSON. Tells whether all are flawless, as
    /// far as the hints let that be known.
    pub fn print(
        &self,
        bot: &Bot,
        settings: &CompareSettings,
        hints: Hints,
        is_for_student: bool,
        format: Option<OutputFormat>,
        context: &RunContext,
    ) -> Result<bool> {
        let mut found = inspect(bot, &self.position, settings, context)?;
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
