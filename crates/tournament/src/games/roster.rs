//! Before the first game: finding out who plays in each event.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use ishitori_analysis::asking::{Fault, Startup};
use ishitori_analysis::plan::{Absence, Admission, Event, Plan};
use ishitori_analysis::text::{plural, printable, quoted};
use ishitori_analysis::variants::with_game;
use ishitori_runner::context::RunContext;
use ishitori_runner::sys::threads;

use crate::pool::Pool;

/// The error for an event that too few bots play.
#[derive(Debug, thiserror::Error)]
#[error("{reason}")]
pub struct Shortfall {
    /// The event's index in the plan.
    pub event: usize,
    pub reason: String,
}

/// Starts every bot for every event, and moves the bots that decline to `skipped`. Unless
/// `keep_going` is set, one error lists all bots that cannot start.
pub fn settle(plan: &mut Plan, pool: &Pool, keep_going: bool, context: &RunContext) -> Result<()> {
    let entries = plan.events.iter().map(|event| event.bots.len() as u64).sum();
    let progress = context.observer.begin("starting bots", entries);
    let mut broken: BTreeMap<String, Fault> = BTreeMap::new();
    // Last event first: if the pool overflows, it keeps what is needed soonest.
    for event in plan.events.iter_mut().rev() {
        let startups = threads::map(context.jobs.min(pool.cap()), &event.bots, |bot| {
            progress.advance(1);
            match broken.get(bot).filter(|_| !keep_going) {
                Some(fault) => Ok(Startup::Failed(fault.clone())),
                None => with_game!(&event.rules, |game| pool.try_out(game, event, bot)),
            }
        })?;
        for (bot, startup) in std::mem::take(&mut event.bots).into_iter().zip(startups) {
            match startup {
                Startup::Ready(()) => event.bots.push(bot),
                Startup::Declined(refusal) => {
                    event.skipped.push(Absence { bot, reason: refusal.in_one_line() })
                }
                Startup::Failed(fault) => {
                    let reason = format!("it cannot start: {}", fault.detail);
                    event.skipped.push(Absence { bot: bot.clone(), reason });
                    broken.insert(bot, fault);
                }
            }
        }
    }
    if !broken.is_empty() {
        let message = describe_broken(&broken);
        let is_required = |bot: &String| plan.bot(bot).admission != Admission::Tentative;
        if !keep_going && broken.keys().any(is_required) {
            bail!("{message}\nhelp: --keep-going plays without the bots that cannot start");
        }
        context.observer.warn(&message);
    }
    plan.failures = broken;
    for (index, event) in plan.events.iter().enumerate() {
        if let Some(reason) = shortfall(event) {
            return Err(Shortfall { event: index, reason }.into());
        }
    }
    Ok(())
}

fn describe_broken(broken: &BTreeMap<String, Fault>) -> String {
    let lines: String =
        broken.iter().map(|(bot, fault)| format!("\n  {}: {fault}", quoted(bot))).collect();
    format!("{} cannot start:{lines}", plural(broken.len() as u64, "bot"))
}

/// Why an event cannot be played with its remaining bots, or `None` if it can.
fn shortfall(event: &Event) -> Option<String> {
    let lack = match &event.gauntlet {
        Some(bot) if !(0..event.bots.len()).any(|at| event.is_runner(at)) => {
            format!("{} does not play", quoted(bot))
        }
        _ if event.seatings().next().is_none() => "fewer than two bots play".into(),
        _ => return None,
    };
    let reason = |out: &Absence| format!("; {}: {}", quoted(&out.bot), printable(&out.reason));
    Some(format!("{lack} {}{}", event.rules, event.skipped.iter().map(reason).collect::<String>()))
}
