//! Asking one bot about one position.

use anyhow::Result;
use ishitori_analysis::compare::{CompareSettings, Inspection};
use ishitori_analysis::plan::Bot;
use ishitori_analysis::variants::{PositionData, with_game};
use ishitori_core::Game;

use super::session::enter;
use crate::context::RunContext;
use crate::players::{Player, require_started};

/// The position is an unfinished one of the first game in the `settings`.
pub fn inspect(
    bot: &Bot,
    position: &PositionData,
    settings: &CompareSettings,
    context: &RunContext,
) -> Result<Inspection> {
    let entrant = enter(bot, settings, context)?;
    let played = &settings.games[0];
    let inspection = with_game!(&played.rules, |game| {
        let position = game.position(&position.numbers())?;
        let mut player = require_started(Player::open(game, &entrant, played)?, bot, played)?;
        Inspection::new(game, &position, player.as_subject(bot), settings.sampling)?
    });
    Ok(Inspection { entry: entrant.entry(), ..inspection })
}
