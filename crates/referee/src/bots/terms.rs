//! What a bot is started for.

use anyhow::Result;
use ishitori_core::Rules;

use super::Opened;
use crate::notation::{PositionData, join, rule_flags};
use crate::plan::{Bot, DEFAULT_MOVE_TIME_MS, Event, Limits};

#[derive(Clone)]
pub struct Terms {
    pub rules: Rules,
    pub move_time_ms: u32,
    pub limits: Limits,
}

impl Terms {
    pub fn of(event: &Event, limits: Limits) -> Terms {
        Terms { rules: event.rules.clone(), move_time_ms: event.move_time_ms, limits }
    }

    /// Calls `open` with each of `all` until the bot does not decline. If it declines
    /// them all, this gives the first.
    pub fn first_played<T>(
        all: &[Terms],
        mut open: impl FnMut(&Terms) -> Result<Opened<T>>,
    ) -> Result<(&Terms, Opened<T>)> {
        let mut refusal = None;
        for terms in all {
            match open(terms)? {
                declined @ Opened::Declined(_) => refusal = refusal.or(Some((terms, declined))),
                opened => return Ok((terms, opened)),
            }
        }
        Ok(refusal.expect("there is always a game to try"))
    }

    /// A shell command that asks a bot one question on these terms.
    pub fn reproduce(&self, bot: &Bot, position: &PositionData, seed: u64) -> String {
        let mut command = format!("{} {}", bot.shell_command("check"), rule_flags(&self.rules));
        command += &format!(" --position {} --seed {seed}", join(&position.numbers(), ","));
        if self.move_time_ms != DEFAULT_MOVE_TIME_MS {
            command += &format!(" --move-time {}ms", self.move_time_ms);
        }
        if self.limits.start_time_ms != Limits::DEFAULT.start_time_ms {
            command += &format!(" --start-time {}ms", self.limits.start_time_ms);
        }
        match self.limits.memory {
            memory if memory == Limits::DEFAULT.memory => command,
            None => command + " --memory none",
            Some(bytes) if bytes.is_multiple_of(1 << 20) => {
                format!("{command} --memory {}MiB", bytes >> 20)
            }
            Some(bytes) => format!("{command} --memory {bytes}B"),
        }
    }
}
