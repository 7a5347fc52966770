//! Asking an event's bots about every position, so that its rates can be computed.

use anyhow::Result;
use ishitori_analysis::plan::{Event, GameSettings, Limits};
use ishitori_analysis::policy::{Policy, Sampling};
use ishitori_analysis::positions::StateSpace;
use ishitori_analysis::rates::{Rates, cross_table};
use ishitori_analysis::variants::with_game;

use crate::context::RunContext;
use crate::os::threads;
use crate::players::{Player, Pool, require_started};

pub fn compute(
    event: &Event,
    pool: &Pool,
    limits: Limits,
    sampling: Sampling,
    context: &RunContext,
) -> Result<Rates> {
    // Sampling starts each bot anew, and must not add to the pool's processes.
    pool.retire(event);
    with_game!(&event.rules, |game| {
        let states = StateSpace::new(game)?;
        let settings = GameSettings::of(event, limits);
        let sampled_bots = event.bots.iter().filter(|bot| pool.needs_process(bot)).count() as u64;
        let progress = context.observer.begin("asking bots", sampled_bots * states.count());
        let policies = threads::map(context.jobs.min(pool.cap()), &event.bots, |bot| {
            let entrant = pool.entrant(bot);
            let mut player =
                require_started(Player::open(game, entrant, &settings)?, &entrant.bot, &settings)?;
            Policy::learn_all(
                &states,
                &mut player.as_subject(&entrant.bot),
                &settings,
                sampling,
                &progress,
            )
        })?;
        drop(progress);
        threads::within(context.jobs, || {
            cross_table(&states, event, &Vec::from_iter(&policies), sampling, &*context.observer)
        })?
    })
}
