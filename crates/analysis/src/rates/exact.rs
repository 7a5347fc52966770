//! An event's cross table, computed from the bots' policies instead of played.

use std::collections::BTreeMap;

use anyhow::Result;

use super::probabilities::WinProbabilities;
use crate::asking::FaultCounts;
use crate::games::Incident;
use crate::parallel;
use crate::plan::{Event, Openings, Seating, SeatingMap, seeds};
use crate::policy::{Flaws, Method, Policy, Sampling, describe_fault};
use crate::positions::StateSpace;
use crate::progress::{Observer, Progress};
use crate::variants::Variant;

/// The number of bootstrap resamples behind the intervals of bots that vary their moves.
pub const RESAMPLES: usize = 20;

pub struct Rates {
    /// The probability that the first player wins.
    pub first_wins: SeatingMap<f64>,
    /// The first player's win probability in each resample, if a sampled bot has varied its moves.
    pub resampled: BTreeMap<Seating, Vec<f64>>,
    pub samples: u16,
    /// For each bot, how its moves are known.
    pub methods: Vec<Method>,
    /// For each bot, whether it exceeded `max_faults`.
    pub disqualified: Vec<bool>,
    /// For each bot, the positions at which it forfeits, and the first of them.
    pub faults: Vec<Option<(FaultCounts, Incident)>>,
}

/// Computes each seating's win probability from the bots' policies, on rayon's current pool.
pub fn cross_table<G: Variant>(
    states: &StateSpace<G>,
    event: &Event,
    policies: &[&Policy],
    sampling: Sampling,
    observer: &dyn Observer,
) -> Result<Rates> {
    let disqualified: Vec<bool> = policies.iter().map(|policy| !policy.is_complete()).collect();
    let in_play = |pair: &Seating| {
        pair.first < pair.second && !disqualified[pair.first] && !disqualified[pair.second]
    };
    let pairs: Vec<Seating> = event.seatings().filter(in_play).collect();
    let openings = opening_slots(states, &event.openings)?;
    let varies: Vec<bool> = policies.iter().map(|policy| policy.varies()).collect();
    let varying_pairs: Vec<Seating> =
        pairs.iter().copied().filter(|pair| varies[pair.first] || varies[pair.second]).collect();
    let progress = observer.begin(
        &event.name,
        (pairs.len() + RESAMPLES * varying_pairs.len()) as u64 * states.count(),
    );
    let rates_of = |pairs: &[Seating], policies: &[&Policy]| {
        let rates = parallel::map(pairs, |&pair| {
            let bot = policies[pair.first];
            let opponent = policies[pair.second];
            let probability = WinProbabilities::new(states, bot, Some(opponent), &progress)
                .average(openings.iter().copied());
            [(pair, probability.first), (pair.swapped(), 1.0 - probability.second)]
        });
        rates.into_flattened()
    };
    let mut first_wins = SeatingMap::new(event);
    for (seating, rate) in rates_of(&pairs, policies) {
        first_wins[seating] = rate;
    }

    let mut resampled: BTreeMap<Seating, Vec<f64>> = BTreeMap::new();
    let resamples = if varying_pairs.is_empty() { 0 } else { RESAMPLES };
    for index in 0..resamples {
        let redrawn = resample(policies, sampling, index);
        let policies: Vec<&Policy> = redrawn
            .iter()
            .zip(policies)
            .map(|(redrawn, own)| redrawn.as_ref().unwrap_or(own))
            .collect();
        for (seating, rate) in rates_of(&varying_pairs, &policies) {
            resampled.entry(seating).or_default().push(rate);
        }
    }

    let methods = policies.iter().map(|policy| policy.method()).collect();
    let faults = parallel::map(policies, |policy| faults(states, policy));
    Ok(Rates { first_wins, resampled, samples: sampling.samples, methods, disqualified, faults })
}

/// One bot's probability of beating another, averaged over the openings and both seats.
pub fn win_rate<G: Variant>(
    states: &StateSpace<G>,
    bot: &Policy,
    opponent: &Policy,
    openings: &Openings,
    progress: &Progress,
) -> Result<f64> {
    let openings = opening_slots(states, openings)?;
    let probabilities = WinProbabilities::new(states, bot, Some(opponent), progress);
    // Rounding errors can push the mean slightly outside 0 to 1.
    Ok(probabilities.average(openings.into_iter()).mean().clamp(0.0, 1.0))
}

/// The resample with this index of each policy, or `None` for one that does not vary.
fn resample(policies: &[&Policy], sampling: Sampling, index: usize) -> Vec<Option<Policy>> {
    let seed = |bot| seeds::nth(!sampling.seed, (index * policies.len() + bot) as u64);
    policies.iter().enumerate().map(|(bot, policy)| policy.resampled(seed(bot))).collect()
}

fn faults<G: Variant>(states: &StateSpace<G>, policy: &Policy) -> Option<(FaultCounts, Incident)> {
    let flaws = Flaws::find(states, policy);
    let first = describe_fault(states, policy, *flaws.faults.first()? as usize);
    let seed = first.seed.unwrap_or(0);
    let fault = first.fault();
    Some((
        flaws.fault_kinds,
        Incident { number: 0, ply: 0, position: first.position, seed, last_move: None, fault },
    ))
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
