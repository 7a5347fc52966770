//! How starting a bot went.

use anyhow::{Result, anyhow};

use super::Fault;
use crate::plan::{Bot, GameSettings};
use crate::text::printable;

#[derive(Clone)]
pub enum Startup<T> {
    Ready(T),
    /// It does not play the rules, for this reason.
    Declined(String),
    Failed(Fault),
}

impl<T> Startup<T> {
    pub fn try_map<U>(self, convert: impl FnOnce(T) -> Result<U>) -> Result<Startup<U>> {
        Ok(match self {
            Startup::Ready(ready) => Startup::Ready(convert(ready)?),
            Startup::Declined(reason) => Startup::Declined(reason),
            Startup::Failed(fault) => Startup::Failed(fault),
        })
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Startup<U> {
        match self {
            Startup::Ready(ready) => Startup::Ready(convert(ready)),
            Startup::Declined(reason) => Startup::Declined(reason),
            Startup::Failed(fault) => Startup::Failed(fault),
        }
    }

    /// The bot, for a command that can do nothing without it.
    pub fn required(self, bot: &Bot, settings: &GameSettings) -> Result<T> {
        match self {
            Startup::Ready(ready) => Ok(ready),
            Startup::Declined(reason) => Err(anyhow!(
                "{} does not play {}: {}\nhelp: choose other rules, such as with --game",
                bot.label(),
                settings.rules,
                printable(&reason)
            )),
            Startup::Failed(fault) => Err(anyhow!("{} cannot start: {fault}", bot.label())),
        }
    }
}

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
