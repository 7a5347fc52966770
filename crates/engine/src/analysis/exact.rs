//! An event's cross table, by computation.

use std::collections::BTreeMap;

use anyhow::Result;

use super::chances::Chances;
use super::{Method, Policy, Sampling, StateSpace};
use crate::context::{Progress, RunContext};
use crate::os::threads;
use crate::plan::{Event, GameSettings, Limits, Openings, Seating};
use crate::players::{Player, Pool};
use crate::variants::{Variant, with_game};

pub struct Rates {
    /// The chance that the first player wins, and how that is known.
    pub seatings: BTreeMap<Seating, (f64, Method)>,
    /// For each bot, whether it passed `max_faults`.
    pub disqualified: Vec<bool>,
}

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
        let sampled = event.bots.iter().filter(|bot| pool.needs_process(bot)).count() as u64;
        let progress = context.observer.begin("asking bots", sampled * states.count());
        let policies = threads::map(context.jobs.min(pool.cap()), &event.bots, |bot| {
            let launcher = pool.launcher(bot);
            let player =
                Player::open(game, launcher, &settings)?.required(&launcher.bot, &settings)?;
            Policy::learn(&states, &launcher.bot, player, limits, sampling, &progress)
        })?;
        drop(progress);
        cross_table(&states, event, &policies, context)
    })
}

fn cross_table<G: Variant>(
    states: &StateSpace<G>,
    event: &Event,
    policies: &[Policy],
    context: &RunContext,
) -> Result<Rates> {
    let disqualified: Vec<bool> =
        policies.iter().map(|policy| !policy.is_complete(states)).collect();
    let in_play = |pair: &Seating| {
        pair.first < pair.second && !disqualified[pair.first] && !disqualified[pair.second]
    };
    let pairs: Vec<Seating> = event.seatings().filter(in_play).collect();
    let openings = opening_slots(states, &event.openings)?;
    let progress = context.observer.begin(&event.name, pairs.len() as u64 * states.count());
    let rates = threads::map(context.jobs, &pairs, |&pair| {
        let (bot, opponent) = (&policies[pair.first], &policies[pair.second]);
        let chance =
            Chances::new(states, bot, Some(opponent), &progress).average(openings.iter().copied());
        let method = bot.method().max(opponent.method());
        Ok([(pair, (chance.first, method)), (pair.swapped(), (1.0 - chance.second, method))])
    })?;
    Ok(Rates { seatings: rates.into_iter().flatten().collect(), disqualified })
}

fn opening_slots<G: Variant>(states: &StateSpace<G>, openings: &Openings) -> Result<Vec<usize>> {
    match openings {
        Openings::Start => Ok(vec![states.slot(&states.game.start())]),
        Openings::List(list) => list
            .iter()
            .map(|data| Ok(states.slot(&states.game.position(&data.numbers())?)))
            .collect(),
        Openings::All | Openings::Random => {
            let mut slots = Vec::new();
            states.visit(0..states.space.count(), &Progress::hidden(), |_, at| {
                slots.push(states.slot(at))
            });
            Ok(slots)
        }
    }
}
