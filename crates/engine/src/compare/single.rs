//! Comparing one bot with perfect play.

use anyhow::Result;
use ishitori_analysis::asking::Timeouts;
use ishitori_analysis::compare::{CompareSettings, Comparison};
use ishitori_analysis::plan::Bot;
use ishitori_analysis::variants::with_game;

use super::session::{Session, enter};
use crate::context::RunContext;
use crate::os::threads;
use crate::players::{first_played, require_started};

pub fn compare(bot: &Bot, settings: &CompareSettings, context: &RunContext) -> Result<Comparison> {
    let entrant = enter(bot, settings, context)?;
    let (played, startup) = first_played(&settings.games, |each| {
        with_game!(&each.rules, |game| threads::within(context.jobs, || {
            let session = Session::new(game, each, settings, context);
            session.examine(&entrant, &mut Timeouts::default(), &*context.observer)
        })?)
    })?;
    require_started(startup, bot, played)
}
