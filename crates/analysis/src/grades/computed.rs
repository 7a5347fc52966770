//! The part of the class tournament that follows from the bots' answers, with no bot started.

use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::example_games::{Contestant, telling_loss};
use super::lookalikes::Lookalikes;
use super::meetings::Meetings;
use crate::asking::AnyTableBot;
use crate::policy::Recorded;
use crate::positions::StateSpace;
use crate::progress::Observer;
use crate::rates::MoveChances;
use crate::variants::{AnyRules, Variant, with_game};

/// The meetings of all groups whose answers are kept, computed on rayon's current pool.
pub fn compute_meetings(
    rules: &AnyRules,
    groups: &[Lookalikes],
    seed: u64,
    observer: &dyn Observer,
) -> Result<Meetings> {
    let mut meetings = Meetings::new(groups.len());
    if groups.iter().any(|group| group.play.policy.is_some()) {
        with_game!(rules, |game| {
            let states = Arc::new(StateSpace::new(game)?);
            enter_rates(&mut meetings, &states, groups, observer);
            enter_losses(&mut meetings, &states, groups, seed);
        });
    }
    Ok(meetings)
}

/// For each group whose answers are kept, a bot that repeats them.
pub fn recorded_bots(rules: &AnyRules, groups: &[Lookalikes]) -> Vec<Option<AnyTableBot>> {
    with_game!(rules, |game| {
        let states = StateSpace::new(game).ok().map(Arc::new);
        let recorded = |group: &Lookalikes| {
            Some(AnyTableBot::new(Recorded::new(states.as_ref()?, group.play.policy.as_ref()?)))
        };
        groups.iter().map(recorded).collect()
    })
}

/// A group whose answers are kept.
struct Known {
    group: usize,
    moves: MoveChances,
}

fn enter_rates<G: Variant>(
    meetings: &mut Meetings,
    states: &StateSpace<G>,
    groups: &[Lookalikes],
    observer: &dyn Observer,
) {
    let know = |(group, lookalikes): (usize, &Lookalikes)| {
        Some(Known { group, moves: MoveChances::new(states, lookalikes.play.policy.as_ref()?) })
    };
    let known: Vec<Known> = groups.par_iter().enumerate().filter_map(know).collect();
    let pairs = known.len() * (known.len() - 1) / 2;
    let progress = observer.begin("ranking the class", pairs as u64);
    let against_earlier = |(index, bot): (usize, &Known)| {
        let rates = known[..index].iter().map(|opponent| bot.moves.win_rate(&opponent.moves));
        let rates = Vec::from_iter(rates);
        progress.advance(index as u64);
        rates
    };
    let rows: Vec<Vec<f64>> =
        known.par_iter().enumerate().with_max_len(1).map(against_earlier).collect();
    for (bot, rates) in known.iter().zip(rows) {
        for (opponent, rate) in known.iter().zip(rates) {
            meetings.enter_computed(bot.group, opponent.group, rate);
        }
    }
}

fn enter_losses<G: Variant>(
    meetings: &mut Meetings,
    states: &Arc<StateSpace<G>>,
    groups: &[Lookalikes],
    seed: u64,
) {
    let contestant = |(group, lookalikes): (usize, &Lookalikes)| {
        let bot = Recorded::new(states, lookalikes.play.policy.as_ref()?);
        Some(Contestant { group, bot, has_lookalike: lookalikes.bots.len() > 1 })
    };
    let field: Vec<Contestant<G>> = groups.iter().enumerate().filter_map(contestant).collect();
    let losses: Vec<_> =
        field.par_iter().map(|loser| telling_loss(states, loser, &field, seed)).collect();
    for (loser, game) in field.iter().zip(losses) {
        if let Some(game) = game {
            meetings.offer_loss(loser.group, game);
        }
    }
}
