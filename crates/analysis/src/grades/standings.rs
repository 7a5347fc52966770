//! Each bot's place in its class.

use std::cmp::Ordering;

use super::lookalikes::Lookalikes;
use super::meetings::{LostGame, Meetings};
use crate::stats::{Interval, Z, range_of_equals};
use crate::variants::AnyRules;

/// Computed rates that are equal may differ by this much, from rounding.
const ROUNDING: f64 = 1e-11;

pub struct ClassTournament {
    pub rules: AnyRules,
    /// The games of each pair that had to play, if any had to.
    pub games_a_pair: Option<u64>,
    /// Best first.
    pub standings: Vec<ClassStanding>,
    groups: Vec<Lookalikes>,
    meetings: Meetings,
}

pub struct ClassStanding {
    /// The bot's index in the class.
    pub bot: usize,
    /// One more than the number of bots that are shown to be better.
    pub place: usize,
    /// Its share of wins against all the others, over both seats.
    pub win_rate: f64,
    /// `None` if no game had to be played for the rate.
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

impl ClassTournament {
    /// `None` if fewer than two bots play.
    pub fn new(
        rules: AnyRules,
        groups: Vec<Lookalikes>,
        meetings: Meetings,
        games_a_pair: Option<u64>,
    ) -> Option<ClassTournament> {
        let totals = add_up(&groups, &meetings)?;
        let errors = range_of_equals(totals.len());
        let mut standings = Vec::new();
        for total in &totals {
            let better = totals.iter().filter(|other| other.surely_beats(total, &meetings, errors));
            let place = 1 + better.map(|other| groups[other.group].bots.len()).sum::<usize>();
            standings.extend(groups[total.group].bots.iter().map(|&bot| ClassStanding {
                bot,
                place,
                win_rate: total.rate,
                interval: total.interval(),
                group: total.group,
            }));
        }
        standings.sort_by(ClassStanding::by_result);
        Some(ClassTournament { rules, games_a_pair, standings, groups, meetings })
    }

    pub fn standing(&self, bot: usize) -> Option<&ClassStanding> {
        self.standings.iter().find(|standing| standing.bot == bot)
    }

    /// One bot's share of wins against another, over both seats.
    pub fn rate(&self, bot: &ClassStanding, opponent: &ClassStanding) -> f64 {
        self.meetings.outcome(bot.group, opponent.group).rate
    }

    pub fn lost_game(&self, loser: &ClassStanding) -> Option<&LostGame> {
        self.meetings.loss(loser.group)
    }

    /// The indices of the bots that play as a game's winner did.
    pub fn winners(&self, game: &LostGame) -> &[usize] {
        &self.groups[game.winner].bots
    }
}

impl ClassStanding {
    /// Puts the better of two standings first.
    pub fn by_result(&self, other: &ClassStanding) -> Ordering {
        self.place.cmp(&other.place).then(other.win_rate.total_cmp(&self.win_rate))
    }
}

/// The totals of the groups whose games count. `None` if they have fewer than two bots.
fn add_up(groups: &[Lookalikes], meetings: &Meetings) -> Option<Vec<Total>> {
    let playing: Vec<usize> = (0..groups.len()).filter(|&group| !meetings.is_out(group)).collect();
    let size = |group: usize| groups[group].bots.len() as f64;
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
    /// Whether its rate is higher than another's by more than so many standard `errors`.
    fn surely_beats(&self, other: &Total, meetings: &Meetings, errors: f64) -> bool {
        // What the one wins from the other widens the gap twice.
        let between = meetings.outcome(self.group, other.group).variance;
        let variance = self.variance + other.variance + 2.0 * self.weight * other.weight * between;
        self.rate - other.rate > errors * variance.sqrt() + ROUNDING
    }

    fn interval(&self) -> Option<Interval> {
        let around = Interval::around(self.rate, Z * self.variance.sqrt());
        (self.variance > 0.0).then(|| around.map(|end| end.clamp(0.0, 1.0)))
    }
}
