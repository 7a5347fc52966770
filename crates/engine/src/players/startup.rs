//! Starting a bot for a command that can do nothing without it.

use anyhow::{Result, anyhow};
use ishitori_analysis::asking::Startup;
use ishitori_analysis::plan::{Bot, GameSettings};
use ishitori_analysis::text::printable;

/// Calls `open` with each of `all` until the bot does not decline. If it declines
/// them all, this gives the first.
pub fn first_played<T>(
    all: &[GameSettings],
    mut open: impl FnMut(&GameSettings) -> Result<Startup<T>>,
) -> Result<(&GameSettings, Startup<T>)> {
    let mut refusal = None;
    for settings in all {
        match open(settings)? {
            declined @ Startup::Declined(_) => refusal = refusal.or(Some((settings, declined))),
            startup => return Ok((settings, startup)),
        }
    }
    Ok(refusal.expect("there is always a game to try"))
}

/// The started bot, or an error that says why there is none.
pub fn require_started<T>(startup: Startup<T>, bot: &Bot, settings: &GameSettings) -> Result<T> {
    match startup {
        Startup::Ready(ready) => Ok(ready),
        Startup::Declined(refusal) => Err(anyhow!(
            "{} does not play {}: {}\nhelp: {}",
            bot.label(),
            settings.rules,
            printable(&refusal.reason),
            printable(refusal.advice())
        )),
        Startup::Failed(fault) => Err(anyhow!("{} cannot start: {fault}", bot.label())),
    }
}
