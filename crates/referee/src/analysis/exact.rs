//! An event's cross table, by computation.

use std::collections::BTreeMap;

use anyhow::Result;
use ishitori_core::Game;

use super::chances::Chances;
use super::{Method, Policy, Sampling, Survey};
use crate::bots::{Pool, Terms};
use crate::notation::with_game;
use crate::output::Progress;
use crate::plan::{Event, Limits, Openings, Seating};
use crate::sync;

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
    jobs: usize,
) -> Result<Rates> {
    // Sampling starts each bot anew, and must not add to the pool's processes.
    pool.retire(event);
    with_game!(&event.rules, |game| {
        let survey = Survey::new(game)?;
        let terms = Terms::of(event, limits);
        let sampled = event.bots.iter().filter(|bot| pool.needs_process(bot)).count() as u64;
        let progress = Progress::new("asking bots", sampled * survey.count());
        let policies = sync::map(jobs.min(pool.cap()), &event.bots, |bot| {
            let dossier = pool.dossier(bot);
            Policy::learn(&survey, dossier, &terms, sampling, &progress)?
                .required(&dossier.bot, &terms)
        })?;
        drop(progress);
        cross_table(&survey, event, &policies, jobs)
    })
}

fn cross_table<G: Game>(
    survey: &Survey<G>,
    event: &Event,
    policies: &[Policy],
    jobs: usize,
) -> Result<Rates> {
    let disqualified: Vec<bool> =
        policies.iter().map(|policy| !policy.is_complete(survey)).collect();
    let in_play = |pair: &Seating| {
        pair.first < pair.second && !disqualified[pair.first] && !disqualified[pair.second]
    };
    let pairs: Vec<Seating> = event.seatings().filter(in_play).collect();
    let openings = opening_slots(survey, &event.openings)?;
    let progress = Progress::new(&event.name, pairs.len() as u64 * survey.count());
    let rates = sync::map(jobs, &pairs, |&pair| {
        let (bot, opponent) = (&policies[pair.first], &policies[pair.second]);
        let chance =
            Chances::new(survey, bot, Some(opponent), &progress).average(openings.iter().copied());
        let method = bot.method().max(opponent.method());
        Ok([(pair, (chance.first, method)), (pair.swapped(), (1.0 - chance.second, method))])
    })?;
    Ok(Rates { seatings: rates.into_iter().flatten().collect(), disqualified })
}

fn opening_slots<G: Game>(survey: &Survey<G>, openings: &Openings) -> Result<Vec<usize>> {
    match openings {
        Openings::Start => Ok(vec![survey.slot(&survey.game.start())]),
        Openings::List(list) => list
            .iter()
            .map(|data| Ok(survey.slot(&survey.game.position(&data.numbers())?)))
            .collect(),
        Openings::All | Openings::Random => {
            let mut slots = Vec::new();
            survey.visit(0..survey.space.count(), &Progress::hidden(), |_, at| {
                slots.push(survey.slot(at))
            });
            Ok(slots)
        }
    }
}
