//! Testing that bots keep the contract.

mod questions;
mod steps;

use anyhow::Result;
use ishitori_analysis::check::CheckReport;
use ishitori_analysis::plan::{Bot, GameSettings};
use ishitori_analysis::variants::{PositionData, with_game};

use crate::context::RunContext;
use crate::os::threads;
use crate::players::Launcher;

pub struct CheckSettings {
    pub games: Vec<GameSettings>,
    /// The one position to ask about, if not all. It is unfinished in every game.
    pub position: Option<PositionData>,
    /// The one seed to send, if not several.
    pub seed: Option<u64>,
    /// What a bot that wants it is told with that position.
    pub last_move: Option<ishitori_core::Move>,
}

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
