//! How each group of lookalikes does against each other one.

use crate::games::GameLog;
use crate::report::{HeadToHead, dullness};

/// One group's result against another, over both seats.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub rate: f64,
    /// The variance of the rate, which is 0 if it is computed.
    pub variance: f64,
}

/// A game that a group of lookalikes lost.
#[derive(Clone)]
pub struct LostGame {
    /// The group that won it.
    pub winner: usize,
    pub log: GameLog,
}

impl LostGame {
    pub(super) fn keep_if_more_telling(self, kept: &mut Option<LostGame>) {
        if kept.as_ref().is_none_or(|kept| dullness(&self.log) < dullness(&kept.log)) {
            *kept = Some(self);
        }
    }
}

/// The results of all against all. Groups are known by their index.
pub struct Meetings {
    groups: usize,
    /// Row by row. Lookalikes split their games evenly, so the diagonal stays at a half.
    outcomes: Vec<Outcome>,
    /// By group: whether it could not play all its games, so that none of them counts.
    is_out: Vec<bool>,
    losses: Vec<Option<LostGame>>,
}

impl Meetings {
    pub fn new(groups: usize) -> Meetings {
        Meetings {
            groups,
            outcomes: vec![Outcome { rate: 0.5, variance: 0.0 }; groups * groups],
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

    pub fn leave_out(&mut self, group: usize) {
        self.is_out[group] = true;
    }

    pub(super) fn is_out(&self, group: usize) -> bool {
        self.is_out[group]
    }

    pub fn offer_loss(&mut self, group: usize, game: LostGame) {
        game.keep_if_more_telling(&mut self.losses[group]);
    }

    pub(super) fn loss(&self, group: usize) -> Option<&LostGame> {
        self.losses[group].as_ref().filter(|game| !self.is_out(game.winner))
    }
}
