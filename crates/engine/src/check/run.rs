//! Checking several bots, each in every game.

use anyhow::Result;
use ishitori_analysis::check::CheckReport;
use ishitori_analysis::plan::{Bot, GameSettings};
use ishitori_analysis::variants::with_game;

use super::settings::CheckSettings;
use super::{questions, steps};
use crate::context::RunContext;
use crate::discovery;
use crate::os::threads;
use std::sync::Arc;

pub fn check_all(
    bots: &[Bot],
    settings: &CheckSettings,
    context: &RunContext,
) -> Result<Vec<CheckReport>> {
    let progress = context.observer.begin("checking", bots.len() as u64);
    threads::map(context.jobs, bots, |bot| {
        let entrant = Arc::new(discovery::entrant(bot, context)?);
        let check = |each: &GameSettings| {
            with_game!(&each.rules, |game| {
                steps::check(game, &entrant, each, &questions::choose(game, settings)?)
            })
        };
        let checks = settings.games.iter().map(check).collect::<Result<Vec<_>>>()?;
        progress.advance(1);
        Ok(CheckReport::new(bot, entrant.entry(), settings.games.iter().zip(checks)))
    })
}
