//! Comparing many bots with perfect play, so that none pays for the load of the others.
//!
//! The bots are examined side by side. One that runs out of time there is examined again from its
//! start when all others are done, and only that result counts.

use std::sync::Arc;

use anyhow::Result;
use ishitori_analysis::asking::{FaultKind, Startup, Timeouts};
use ishitori_analysis::compare::{CompareSettings, Comparison};
use ishitori_analysis::plan::Bot;
use ishitori_analysis::policy::Cutoff;
use ishitori_analysis::progress::Unobserved;
use ishitori_analysis::variants::{Variant, with_game};

use super::session::Session;
use crate::context::RunContext;
use crate::os::{threads, usage};
use crate::players::Entrant;

/// Compares each bot, and keeps what `keep` makes of the result.
pub fn compare_class<T: Send>(
    bots: &[Bot],
    settings: &CompareSettings,
    context: &RunContext,
    keep: impl Fn(&Entrant, Startup<Comparison>) -> T + Sync,
) -> Result<Vec<T>> {
    let mut found: Vec<Option<T>> = bots.iter().map(|_| None).collect();
    for (index, each) in settings.games.iter().enumerate() {
        let has_next_game = index + 1 < settings.games.len();
        let keep_unless_declined = |entrant: &Entrant, startup| match startup {
            Startup::Declined(_) if has_next_game => None,
            startup => Some(keep(entrant, startup)),
        };
        let open = bots.iter().zip(&found).filter(|(_, kept)| kept.is_none()).map(|(bot, _)| bot);
        let open = Vec::from_iter(open);
        let kept = with_game!(&each.rules, |game| {
            let session = Session::new(game, each, settings, context);
            examine_all(&session, &open, context, keep_unless_declined)
        })?;
        for (slot, kept) in found.iter_mut().filter(|slot| slot.is_none()).zip(kept) {
            *slot = kept;
        }
    }
    Ok(found.into_iter().flatten().collect())
}

/// How a bot's examination beside the others went.
enum InCompany<T> {
    Done(T),
    OutOfTime(Timeouts),
}

fn examine_all<G: Variant, T: Send>(
    session: &Session<G>,
    bots: &[&Bot],
    context: &RunContext,
    keep: impl Fn(&Entrant, Startup<Comparison>) -> T + Sync,
) -> Result<Vec<T>> {
    // Each bot has one thread, so that no more than `jobs` are at work.
    let examine = |entrant: &Arc<Entrant>, timeouts: &mut Timeouts| {
        threads::within(1, || session.examine(entrant, timeouts, &Unobserved))?
    };
    let shares_cores = context.jobs.min(bots.len()) > usage::cores();

    let progress = context.observer.begin("comparing", bots.len() as u64);
    let in_company = threads::map(context.jobs, bots, |bot| {
        let mut timeouts = Timeouts::default();
        let entrant = session.enter(bot)?;
        let startup = examine(&entrant, &mut timeouts)?;
        progress.advance(1);
        let is_done = timeouts.is_empty() && !may_be_held_up(&startup, shares_cores);
        Ok(if is_done {
            InCompany::Done(keep(&entrant, startup))
        } else {
            InCompany::OutOfTime(timeouts)
        })
    })?;
    drop(progress);

    let slow = in_company.iter().filter(|first| matches!(first, InCompany::OutOfTime(_))).count();
    let progress = context.observer.begin("slow bots again, alone", slow as u64);
    let settle = |(bot, first): (&&Bot, InCompany<T>)| match first {
        InCompany::Done(kept) => Ok(kept),
        InCompany::OutOfTime(mut timeouts) => {
            timeouts.count_only_repeats();
            let entrant = session.enter(bot)?;
            let startup = examine(&entrant, &mut timeouts)?;
            progress.advance(1);
            Ok(keep(&entrant, startup))
        }
    };
    bots.iter().zip(in_company).map(settle).collect()
}

/// Whether a bot ran out of time to start, or out of its budget while it had to share a core.
fn may_be_held_up(startup: &Startup<Comparison>, shares_cores: bool) -> bool {
    match startup {
        Startup::Ready(found) => {
            shares_cores && matches!(found.summary.cutoff, Some(Cutoff::TimeBudget(_)))
        }
        Startup::Failed(fault) => fault.kind == FaultKind::Timeout,
        Startup::Declined(_) => false,
    }
}
