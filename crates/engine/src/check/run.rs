//! Checking several bots, each in every game.

use anyhow::Result;
use ishitori_analysis::check::CheckReport;
use ishitori_analysis::plan::{Bot, GameSettings};
use ishitori_analysis::variants::with_game;

use super::settings::CheckSettings;
use super::{questions, steps};
use crate::context::RunContext;
use crate::os::threads;
use crate::players::Launcher;

pub fn check_all(
    bots: &[Bot],
    settings: &CheckSettings,
    context: &RunContext,
) -> Result<Vec<CheckReport>> {
    let progress = context.observer.begin("checking", bots.len() as u64);
    threads::map(context.jobs, bots, |bot| {
        let launcher = Launcher::new(bot, context)?;
        let check = |each: &GameSettings| {
            with_game!(&each.rules, |game| {
                steps::check(game, &launcher, each, &questions::choose(game, settings)?)
            })
        };
        let checks = settings.games.iter().map(check).collect::<Result<Vec<_>>>()?;
        progress.advance(1);
        Ok(CheckReport::new(bot, settings.games.iter().zip(checks)))
    })
}
