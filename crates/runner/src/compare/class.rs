//! Compares many bots with perfect play, without penalising any for the load of the others.
//!
//! The bots are examined in parallel. A bot that runs out of time is examined again from scratch,
//! alone, when all others are done, and only that second result counts. It then has no spare process,
//! which may have been the cause.

use std::sync::Arc;

use anyhow::Result;
use ishitori_analysis::asking::{FaultKind, Startup, Timeouts};
use ishitori_analysis::compare::{CompareSettings, Comparison};
use ishitori_analysis::plan::BotSpec;
use ishitori_analysis::policy::Cutoff;
use ishitori_analysis::progress::Unobserved;

use super::games::Games;
use crate::context::RunContext;
use crate::resolve::ResolvedBot;
use crate::sys::threads;
use crate::transport::SpareFailed;

/// The outcome of examining a bot in the parallel pass.
enum ParallelOutcome<T> {
    Done(T),
    OutOfTime(Arc<ResolvedBot>, Timeouts),
}

/// Compares each bot, and returns the results as mapped by `keep`.
pub fn compare_class<T: Send>(
    specs: &[BotSpec],
    settings: &CompareSettings,
    context: &RunContext,
    keep: impl Fn(&ResolvedBot, Startup<Comparison>) -> T + Sync,
) -> Result<Vec<T>> {
    let games = Games::new(settings, context);
    // Each bot gets one thread, so that at most `jobs` threads are busy.
    let examine = |bot: &Arc<ResolvedBot>, timeouts: &mut Timeouts| {
        games.examine(bot, 1, timeouts, &Unobserved).map(|(_, startup)| startup)
    };
    let shares_cores = context.jobs.min(specs.len()) > threads::cores();

    let progress = context.observer.begin("comparing", specs.len() as u64);
    let in_company = threads::map(context.jobs, specs, |spec| {
        let mut timeouts = Timeouts::default();
        let bot = games.resolve(spec)?;
        bot.request_spare();
        let startup = match examine(&bot, &mut timeouts) {
            Err(error) if error.is::<SpareFailed>() => examine(&bot, &mut timeouts)?,
            outcome => outcome?,
        };
        progress.advance(1);
        Ok(match timeouts.is_empty() && !may_be_held_up(&startup, shares_cores) {
            true => ParallelOutcome::Done(keep(&bot, startup)),
            false => ParallelOutcome::OutOfTime(bot, timeouts),
        })
    })?;
    drop(progress);

    let slow =
        in_company.iter().filter(|first| matches!(first, ParallelOutcome::OutOfTime(..))).count();
    let progress = context.observer.begin("slow bots again, alone", slow as u64);
    let settle = |first| match first {
        ParallelOutcome::Done(kept) => Ok(kept),
        ParallelOutcome::OutOfTime(bot, mut timeouts) => {
            timeouts.count_only_repeats();
            let startup = examine(&bot, &mut timeouts)?;
            progress.advance(1);
            Ok(keep(&bot, startup))
        }
    };
    in_company.into_iter().map(settle).collect()
}

/// Whether load may have affected the result: the bot timed out at start-up, or used up its time
/// budget while sharing a core.
fn may_be_held_up(startup: &Startup<Comparison>, shares_cores: bool) -> bool {
    match startup {
        Startup::Ready(found) => {
            shares_cores && matches!(found.summary.cutoff, Some(Cutoff::TimeBudget(_)))
        }
        Startup::Failed(fault) => fault.kind == FaultKind::Timeout,
        Startup::Declined(_) => false,
    }
}
