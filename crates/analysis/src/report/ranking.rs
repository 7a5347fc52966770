//! Putting bots in order, and naming those that the evidence cannot tell from the best.

use super::cross_table::CrossTable;
use super::resampled::Resampled;
use super::standings::Standing;
use crate::stats::range_of_equals;

/// Which win rates can be held against each other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opposition {
    /// Each bot has met all the others.
    Everyone,
    /// Each bot has met this runner, who is taken to win half its games against itself.
    Runner(usize),
    /// The runners have met the others, and the others the runners.
    TwoSides,
}

pub struct Ranking<'a> {
    table: &'a CrossTable,
    opposition: Opposition,
}

impl<'a> Ranking<'a> {
    pub fn new(table: &'a CrossTable) -> Ranking<'a> {
        let event = &table.event;
        let opposition = match event.gauntlet.as_ref().map(|name| event.index_of(name)) {
            None => Opposition::Everyone,
            Some(Some(runner)) => Opposition::Runner(runner),
            Some(None) => Opposition::TwoSides,
        };
        Ranking { table, opposition }
    }

    /// Whether a bot is among the opponents of several runners. Each side is ranked apart.
    fn is_on_second_side(&self, standing: &Standing) -> bool {
        self.opposition == Opposition::TwoSides && !self.table.event.is_runner(standing.index)
    }

    fn is_lone_runner(&self, standing: &Standing) -> bool {
        self.opposition == Opposition::Runner(standing.index)
    }

    fn score(&self, standing: &Standing) -> Option<f64> {
        standing.win_rate.map(|rate| if self.is_lone_runner(standing) { 0.5 } else { rate })
    }

    /// Sorts the standings, best first, and fills in their ranks.
    pub fn rank(&self, standings: &mut [Standing]) {
        // Computed rates that are equal may differ in their last digits.
        let key = |standing: &Standing| {
            (
                self.is_on_second_side(standing),
                self.score(standing).map_or(1, |rate| -(rate * 1e14).round() as i64),
            )
        };
        standings.sort_by_key(key);
        for at in 0..standings.len() {
            let side_starts = standings.partition_point(|other| {
                !self.is_on_second_side(other) && self.is_on_second_side(&standings[at])
            });
            let tied = at > 0 && key(&standings[at]) == key(&standings[at - 1]);
            standings[at].rank = if tied { standings[at - 1].rank } else { at + 1 - side_starts };
        }
    }

    /// The leaders among ranked standings. Of equal bots, all lead in 95 tournaments of 100.
    pub fn leaders(&self, standings: &[Standing], resampled: Option<&Resampled>) -> Vec<String> {
        let rivals: Vec<&Standing> =
            standings.iter().filter(|standing| !self.is_on_second_side(standing)).collect();
        let Some(&best) = rivals.first() else { return Vec::new() };
        let Some(top) = self.score(best) else { return Vec::new() };
        let errors = range_of_equals(rivals.len());
        let leads = |bot: &&&Standing| {
            let one = self.if_uncertain(best);
            let other = self.if_uncertain(bot);
            let index = |standing: &Standing| standing.index;
            let doubt = match resampled {
                Some(resampled) => resampled.doubt(one.map(index), other.map(index), errors),
                None => self.doubt(one, other, errors),
            };
            bot.rank == 1 || self.score(bot).is_none_or(|score| top - score <= doubt)
        };
        rivals.iter().filter(leads).map(|standing| standing.bot.clone()).collect()
    }

    /// A standing, unless it is the lone runner's, whose score is a half for certain.
    fn if_uncertain<'s>(&self, standing: &'s Standing) -> Option<&'s Standing> {
        (!self.is_lone_runner(standing)).then_some(standing)
    }

    /// How far apart chance alone may put two win rates from games, at so many standard
    /// `errors`. `None` stands for a rate that is certain.
    fn doubt(&self, one: Option<&Standing>, other: Option<&Standing>, errors: f64) -> f64 {
        let games = |standing: &Standing| standing.games.unwrap_or(0).max(1) as f64;
        let against = |bot: &Standing, other| {
            self.table.head_to_head(bot.index, other).map_or(0.0, |games| games.variance_of_wins())
        };
        let alone = |bot: &Standing| {
            (0..self.table.disqualified.len()).map(|other| against(bot, other)).sum::<f64>()
                / games(bot).powi(2)
        };
        // What the one wins from the other widens the gap twice.
        let shared =
            one.zip(other).map_or(0.0, |(a, b)| 2.0 * against(a, b.index) / games(a) / games(b));
        let both = || one.into_iter().chain(other);
        let variance = both().map(alone).sum::<f64>() + shared;
        let half_a_game: f64 = both().map(|bot| 0.5 / games(bot)).sum();
        errors * variance.sqrt() + half_a_game
    }
}
