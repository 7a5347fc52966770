//! The class tournament results that can be computed from stored answers, without running a bot.

use std::sync::Arc;

use anyhow::Result;

use super::example_games::{Contestant, most_instructive_loss};
use super::lookalikes::Lookalikes;
use super::meetings::Meetings;
use crate::asking::AnyTableBot;
use crate::parallel;
use crate::policy::Recorded;
use crate::positions::StateSpace;
use crate::progress::Observer;
use crate::rates::MoveProbabilities;
use crate::variants::{Rules, Variant, with_game};

/// Computes the pairwise results of all groups with stored answers, on rayon's current pool.
pub fn compute_meetings(
    rules: &Rules,
    groups: &[Lookalikes],
    seed: u64,
    observer: &dyn Observer,
) -> Result<Meetings> {
    let mut meetings = Meetings::new(groups.len());
    if groups.iter().any(|group| group.play.computable().is_some()) {
        with_game!(rules, |game| {
            let states = Arc::new(StateSpace::new(game)?);
            enter_rates(&mut meetings, &states, groups, observer);
            enter_losses(&mut meetings, &states, groups, seed);
        });
    }
    Ok(meetings)
}

/// For each group with stored answers, a bot that replays them.
pub fn recorded_bots(rules: &Rules, groups: &[Lookalikes]) -> Vec<Option<AnyTableBot>> {
    with_game!(rules, |game| {
        let states = StateSpace::new(game).ok().map(Arc::new);
        let recorded = |group: &Lookalikes| {
            Some(AnyTableBot::new(Recorded::new(states.as_ref()?, group.play.policy.as_ref()?)))
        };
        groups.iter().map(recorded).collect()
    })
}

/// A group with stored answers, and the move probabilities derived from them.
struct Known {
    group: usize,
    moves: MoveProbabilities,
}

fn enter_rates<G: Variant>(
    meetings: &mut Meetings,
    states: &StateSpace<G>,
    groups: &[Lookalikes],
    observer: &dyn Observer,
) {
    let moves =
        parallel::map(groups, |it| Some(MoveProbabilities::new(states, it.play.computable()?)));
    let know = |(group, moves): (usize, Option<_>)| Some(Known { group, moves: moves? });
    let known = Vec::from_iter(moves.into_iter().enumerate().filter_map(know));
    let pairs = known.len() * (known.len() - 1) / 2;
    let progress = observer.begin("ranking the class", pairs as u64);
    let rows = parallel::map(&known, |bot| {
        let earlier = known.iter().take_while(|opponent| opponent.group < bot.group);
        let rates = Vec::from_iter(earlier.map(|opponent| bot.moves.win_rate(&opponent.moves)));
        progress.advance(rates.len() as u64);
        rates
    });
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
        let bot = Recorded::new(states, lookalikes.play.computable()?);
        Some(Contestant { group, bot, has_lookalike: lookalikes.bots.len() > 1 })
    };
    let field: Vec<Contestant<G>> = groups.iter().enumerate().filter_map(contestant).collect();
    let losses = parallel::map(&field, |loser| most_instructive_loss(states, loser, &field, seed));
    for (loser, game) in field.iter().zip(losses) {
        if let Some(game) = game {
            meetings.offer_loss(loser.group, game);
        }
    }
}
