//! Each bot's place in its class.

use std::cmp::Ordering;

use super::lookalikes::Lookalikes;
use super::meetings::{Meetings, Outcome};
use crate::games::GameLog;
use crate::sorting::Sort;
use crate::stats::{Interval, Z, tukey_critical_value};
use crate::variants::Rules;

/// The tolerance for floating-point error when computed rates are compared.
const ROUNDING: f64 = 1e-11;

pub struct ClassTournament {
    /// The parts of the assignment that the tournament covers.
    pub parts: Vec<PartGames>,
    /// Best first.
    pub standings: Vec<ClassStanding>,
    meetings: Meetings,
}

/// One part's groups and example losses, kept for reporting.
pub struct PartGames {
    /// The part's index in the assignment.
    pub part: usize,
    pub rules: Rules,
    /// The number of games per pair, if any results had to be played rather than computed.
    pub games_a_pair: Option<u64>,
    /// The bots in each group of identically playing bots, in ascending order.
    groups: Vec<Vec<usize>>,
    /// For each group, a game that it lost and the group that won it.
    losses: Vec<Option<(GameLog, usize)>>,
}

impl PartGames {
    /// A game that `bot` lost, and the bots in the winner's group.
    pub fn lost_game(&self, bot: usize) -> Option<(&GameLog, &[usize])> {
        let group = self.groups.iter().position(|bots| bots.contains(&bot))?;
        self.losses[group].as_ref().map(|(log, winner)| (log, &self.groups[*winner][..]))
    }
}

/// Accumulates the head-to-head results of a class, one part at a time.
pub struct ClassTally {
    /// The groups of bots that play identically in every part.
    groups: Vec<Vec<usize>>,
    meetings: Meetings,
    parts: Vec<PartGames>,
}

pub struct ClassStanding {
    /// The bot's index in the class.
    pub bot: usize,
    /// One more than the number of bots that are significantly better.
    pub place: usize,
    /// The win rate against all other bots, over both seats.
    pub win_rate: f64,
    /// `None` if the rate was computed exactly, without playing games.
    pub interval: Option<Interval>,
    group: usize,
}

/// The result of each bot of one group, against all other bots of the class.
struct Total {
    group: usize,
    /// The share of any other bot's opponents that this group makes up.
    weight: f64,
    rate: f64,
    variance: f64,
}

impl ClassTally {
    pub fn new(groups: Vec<Vec<usize>>) -> ClassTally {
        ClassTally { meetings: Meetings::filled(groups.len(), 0.0), groups, parts: Vec::new() }
    }

    /// Adds the results between one part's `lookalikes`. The weights of all parts add up to 1. A
    /// bot that is in none of these groups does not play the part, and loses all its games there.
    pub fn add(
        &mut self,
        (part, rules, weight): (usize, &Rules, f64),
        lookalikes: Vec<Lookalikes>,
        meetings: &Meetings,
        games_a_pair: Option<u64>,
    ) {
        let in_part =
            |bots: &Vec<usize>| lookalikes.iter().position(|it| it.bots.contains(&bots[0]));
        let in_part = Vec::from_iter(self.groups.iter().map(in_part));
        for (group, own) in in_part.iter().enumerate() {
            let Some(own) = *own else { continue };
            if meetings.is_out(own) {
                self.meetings.leave_out(group);
            }
            for (opponent, other) in in_part.iter().enumerate() {
                let by_default = Outcome { rate: 1.0, variance: 0.0 };
                let outcome = other.map_or(by_default, |other| meetings.outcome(own, other));
                self.meetings.add(group, opponent, outcome, weight);
            }
        }
        let loss = |group| meetings.loss(group).map(|game| (game.log.clone(), game.winner));
        let losses = (0..lookalikes.len()).map(loss).collect();
        let groups = lookalikes.into_iter().map(|it| it.bots).collect();
        self.parts.push(PartGames { part, rules: rules.clone(), games_a_pair, groups, losses });
    }

    /// `None` if fewer than two bots play.
    pub fn finish(self) -> Option<ClassTournament> {
        let ClassTally { groups, meetings, parts } = self;
        let totals = add_up(&groups, &meetings)?;
        let errors = tukey_critical_value(totals.len());
        let mut standings = Vec::new();
        for total in &totals {
            let better = totals
                .iter()
                .filter(|other| other.is_significantly_better(total, &meetings, errors));
            let place = 1 + better.map(|other| groups[other.group].len()).sum::<usize>();
            standings.extend(groups[total.group].iter().map(|&bot| ClassStanding {
                bot,
                place,
                win_rate: total.rate,
                interval: total.interval(),
                group: total.group,
            }));
        }
        standings.order_by(ClassStanding::by_result);
        Some(ClassTournament { parts, standings, meetings })
    }
}

impl ClassTournament {
    pub fn standing(&self, bot: usize) -> Option<&ClassStanding> {
        self.standings.iter().find(|standing| standing.bot == bot)
    }

    /// One bot's share of wins against another, over both seats.
    pub fn rate(&self, bot: &ClassStanding, opponent: &ClassStanding) -> f64 {
        self.meetings.outcome(bot.group, opponent.group).rate.min(1.0)
    }
}

impl ClassStanding {
    /// Puts the better of two standings first.
    pub fn by_result(&self, other: &ClassStanding) -> Ordering {
        self.place.cmp(&other.place).then(other.win_rate.total_cmp(&self.win_rate))
    }
}

/// The totals of the groups whose games count. `None` if they have fewer than two bots.
fn add_up(groups: &[Vec<usize>], meetings: &Meetings) -> Option<Vec<Total>> {
    let playing: Vec<usize> = (0..groups.len()).filter(|&group| !meetings.is_out(group)).collect();
    let size = |group: usize| groups[group].len() as f64;
    let opponents = playing.iter().map(|&group| size(group)).sum::<f64>() - 1.0;
    let total = |&group: &usize| {
        let mut wins = 0.0;
        let mut variance = 0.0;
        for &other in &playing {
            let count = if other == group { size(group) - 1.0 } else { size(other) };
            let outcome = meetings.outcome(group, other);
            wins += count * outcome.rate;
            variance += (count / opponents).powi(2) * outcome.variance;
        }
        let rate = (wins / opponents).clamp(0.0, 1.0);
        Total { group, weight: size(group) / opponents, rate, variance }
    };
    (opponents >= 1.0).then(|| playing.iter().map(total).collect())
}

impl Total {
    /// Whether this rate exceeds the rate of `other` by more than `errors` standard errors.
    fn is_significantly_better(&self, other: &Total, meetings: &Meetings, errors: f64) -> bool {
        // Covariance term: in their mutual games, a win for one group is also a loss for the other.
        let between = meetings.outcome(self.group, other.group).variance;
        let variance = self.variance + other.variance + 2.0 * self.weight * other.weight * between;
        self.rate - other.rate > errors * variance.sqrt() + ROUNDING
    }

    fn interval(&self) -> Option<Interval> {
        let around = Interval::around(self.rate, Z * self.variance.sqrt());
        (self.variance > 0.0).then(|| around.map(|end| end.clamp(0.0, 1.0)))
    }
}
