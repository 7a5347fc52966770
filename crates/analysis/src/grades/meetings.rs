//! The head-to-head results between groups of identically playing bots.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::lookalikes::Lookalikes;
use crate::games::GameLog;
use crate::report::{HeadToHead, example_priority};

/// One group's result against another, over both seats.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub rate: f64,
    /// The variance of the rate, which is 0 if it is computed.
    pub variance: f64,
}

/// A game that a group of identically playing bots lost.
#[derive(Clone)]
pub struct LostGame {
    /// The group that won it.
    pub winner: usize,
    pub log: GameLog,
}

impl LostGame {
    pub(super) fn keep_if_more_instructive(self, kept: &mut Option<LostGame>) {
        if kept
            .as_ref()
            .is_none_or(|kept| example_priority(&self.log) < example_priority(&kept.log))
        {
            *kept = Some(self);
        }
    }
}

/// The round-robin results. Groups are identified by index.
pub struct Meetings {
    groups: usize,
    /// A row-major matrix. Identical bots split their games evenly, so the diagonal stays at 0.5.
    outcomes: Vec<Outcome>,
    /// For each group, whether it failed to play all its games, in which case none of them count.
    is_out: Vec<bool>,
    losses: Vec<Option<LostGame>>,
}

/// The results in one part that had to be played because they could not be computed. They are
/// stored because a later run no longer has the bots that played them.
#[derive(Clone, Serialize, Deserialize)]
pub struct PlayedMeetings {
    pub games_a_pair: u64,
    /// The digests of the groups that played all their games, in rising order.
    digests: Vec<String>,
    /// The indices of two digests, the win rate of the first, and its variance.
    results: Vec<(usize, usize, f64, f64)>,
}

impl PlayedMeetings {
    fn index_of(&self, group: &Lookalikes) -> Option<usize> {
        self.digests.binary_search(&group.play.digest.to_string()).ok()
    }

    pub fn include(&self, group: &Lookalikes) -> bool {
        self.index_of(group).is_some()
    }
}

impl Meetings {
    pub fn new(groups: usize) -> Meetings {
        Meetings::filled(groups, 0.5)
    }

    pub(super) fn filled(groups: usize, rate: f64) -> Meetings {
        Meetings {
            groups,
            outcomes: vec![Outcome { rate, variance: 0.0 }; groups * groups],
            is_out: vec![false; groups],
            losses: vec![None; groups],
        }
    }

    pub(super) fn outcome(&self, group: usize, opponent: usize) -> Outcome {
        self.outcomes[group * self.groups + opponent]
    }

    fn enter(&mut self, group: usize, opponent: usize, outcome: Outcome) {
        self.outcomes[group * self.groups + opponent] = outcome;
        self.outcomes[opponent * self.groups + group] =
            Outcome { rate: 1.0 - outcome.rate, ..outcome };
    }

    pub(super) fn enter_computed(&mut self, group: usize, opponent: usize, rate: f64) {
        self.enter(group, opponent, Outcome { rate, variance: 0.0 });
    }

    pub fn enter_played(&mut self, group: usize, opponent: usize, games: HeadToHead) {
        let Some(rate) = games.rate() else { return };
        let variance = games.variance_of_wins() / games.all_games().powi(2);
        self.enter(group, opponent, Outcome { rate, variance });
    }

    /// Adds a weighted outcome to one group's result against another, but not to the reverse.
    pub(super) fn add(&mut self, group: usize, opponent: usize, outcome: Outcome, weight: f64) {
        let sum = &mut self.outcomes[group * self.groups + opponent];
        sum.rate += weight * outcome.rate;
        sum.variance += weight * weight * outcome.variance;
    }

    pub fn played(&self, groups: &[Lookalikes], games_a_pair: u64) -> PlayedMeetings {
        let playing = Vec::from_iter((0..groups.len()).filter(|&group| !self.is_out(group)));
        let mut results = Vec::new();
        for (first, &group) in playing.iter().enumerate() {
            for (second, &opponent) in playing[..first].iter().enumerate() {
                if [group, opponent].iter().any(|&it| groups[it].play.computable().is_none()) {
                    let Outcome { rate, variance } = self.outcome(group, opponent);
                    results.push((first, second, rate, variance));
                }
            }
        }
        let digests = playing.iter().map(|&group| groups[group].play.digest.to_string()).collect();
        PlayedMeetings { games_a_pair, digests, results }
    }

    /// Loads stored results, and excludes the groups that they do not cover.
    pub fn enter_stored(&mut self, groups: &[Lookalikes], stored: &PlayedMeetings) {
        let mut group_of = HashMap::new();
        for (group, lookalikes) in groups.iter().enumerate() {
            match stored.index_of(lookalikes) {
                Some(index) => drop(group_of.insert(index, group)),
                None => self.leave_out(group),
            }
        }
        for &(first, second, rate, variance) in &stored.results {
            if let (Some(&group), Some(&opponent)) = (group_of.get(&first), group_of.get(&second)) {
                self.enter(group, opponent, Outcome { rate, variance });
            }
        }
    }

    pub fn leave_out(&mut self, group: usize) {
        self.is_out[group] = true;
    }

    pub fn is_out(&self, group: usize) -> bool {
        self.is_out[group]
    }

    pub fn offer_loss(&mut self, group: usize, game: LostGame) {
        game.keep_if_more_instructive(&mut self.losses[group]);
    }

    pub(super) fn loss(&self, group: usize) -> Option<&LostGame> {
        self.losses[group].as_ref().filter(|game| !self.is_out(game.winner))
    }
}
