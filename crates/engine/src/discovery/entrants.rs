//! Making entrants of bots, by finding their code.

use anyhow::Result;
use ishitori_analysis::plan::{Bot, BotSource};

use super::locate::locate;
use crate::context::RunContext;
use crate::os::threads;
use crate::players::{Code, Entrant};

/// A bot whose code cannot be found becomes an entrant too, and fails when it is started.
pub fn entrant(bot: &Bot, context: &RunContext) -> Result<Entrant> {
    let code = match &bot.source {
        BotSource::Source(path) if bot.recorded.is_none() => match locate(bot, path) {
            Ok(source) => Code::Source(source),
            Err(stop) => Code::Missing(stop.into_fault()?),
        },
        _ => Code::Built,
    };
    Entrant::new(bot, code, context)
}

pub fn entrants(bots: &[Bot], context: &RunContext) -> Result<Vec<Entrant>> {
    threads::map(context.jobs, bots, |bot| entrant(bot, context))
}
