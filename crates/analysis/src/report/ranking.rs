//! Putting bots in order, and naming those that the evidence cannot tell from the best.

use super::cross::{CrossTable, HeadToHead};
use super::resampled;
use super::standings::Standing;
use crate::stats::range_of_equals;

/// Which win rates can be held against each other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opposition {
    /// Each bot has met all the others.
    Everyone,
    /// Each has met this one, who is taken to win half its games against itself.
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

    /// Only bots of one side are ranked against each other.
    fn side(&self, standing: &Standing) -> bool {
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
                self.side(standing),
                self.score(standing).map_or(1, |rate| -(rate * 1e14).round() as i64),
            )
        };
        standings.sort_by_key(key);
        for at in 0..standings.len() {
            let side_starts =
                standings.partition_point(|other| !self.side(other) && self.side(&standings[at]));
            let tied = at > 0 && key(&standings[at]) == key(&standings[at - 1]);
            standings[at].rank = if tied { standings[at - 1].rank } else { at + 1 - side_starts };
        }
    }

    /// The leaders among ranked standings. Of equal bots, all lead in 95 tournaments of 100.
    pub fn leaders(
        &self,
        standings: &[Standing],
        resampled: Option<&resampled::Resampled>,
    ) -> Vec<String> {
        let rivals: Vec<&Standing> =
            standings.iter().filter(|standing| !self.side(standing)).collect();
        let Some((best, top)) = rivals.first().and_then(|best| Some((*best, self.score(best)?)))
        else {
            return Vec::new();
        };
        let errors = range_of_equals(rivals.len());
        let leads = |bot: &&&Standing| {
            let scored =
                [best, bot].map(|standing| (!self.is_lone_runner(standing)).then_some(standing));
            let doubt = match resampled {
                Some(resampled) => {
                    resampled.doubt(scored.map(|standing| Some(standing?.index)), errors)
                }
                None => self.doubt(scored, errors),
            };
            bot.rank == 1 || self.score(bot).is_none_or(|score| top - score <= doubt)
        };
        rivals.iter().filter(leads).map(|standing| standing.bot.clone()).collect()
    }

    /// How far apart chance alone may put two win rates from games.
    fn doubt(&self, both: [Option<&Standing>; 2], errors: f64) -> f64 {
        let games = |standing: &Standing| standing.games.unwrap_or(0).max(1) as f64;
        let against = |bot: &Standing, other| {
            self.table.head_to_head(bot.index, other).map_or(0.0, variance_of_wins)
        };
        let alone = |bot: &Standing| {
            (0..self.table.out.len()).map(|other| against(bot, other)).sum::<f64>()
                / games(bot).powi(2)
        };
        // What the one wins from the other widens the gap twice.
        let shared = both[0]
            .zip(both[1])
            .map_or(0.0, |(a, b)| 2.0 * against(a, b.index) / games(a) / games(b));
        let half_a_game: f64 = both.iter().flatten().map(|bot| 0.5 / games(bot)).sum();
        errors * (both.iter().flatten().map(|bot| alone(bot)).sum::<f64>() + shared).sqrt()
            + half_a_game
    }
}

/// Two wins and two losses are added to each seat's, so that a short sweep leaves doubt.
fn variance_of_wins(result: HeadToHead) -> f64 {
    let seats = result.games.into_iter().zip(result.wins);
    seats
        .map(|(games, wins)| games * (wins + 2.0) * (games - wins + 2.0) / (games + 4.0).powi(2))
        .sum()
}
