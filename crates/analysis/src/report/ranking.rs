//! Ranks bots, and finds the ones that are statistically indistinguishable from the best.

use std::collections::BTreeSet;

use super::cross_table::CrossTable;
use super::standings::Standing;
use super::uncertainty::Uncertainty;
use crate::sorting::Sort;
use crate::stats::tukey_critical_value;

/// Who played whom, which determines the win rates that can be compared.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opposition {
    /// Each bot has met all the others.
    Everyone,
    /// Each bot has played this gauntlet runner, whose win rate against itself is taken as 0.5.
    Runner(usize),
    /// A gauntlet with several runners: runners have played only non-runners, and vice versa.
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

    /// Whether a bot is a non-runner in a gauntlet with several runners. The two sides are ranked
    /// separately.
    fn is_on_second_side(&self, standing: &Standing) -> bool {
        self.opposition == Opposition::TwoSides && !self.table.event.is_runner(standing.index)
    }

    fn is_lone_runner(&self, standing: &Standing) -> bool {
        self.opposition == Opposition::Runner(standing.index)
    }

    fn score(&self, standing: &Standing) -> Option<f64> {
        standing.win_rate.map(|rate| if self.is_lone_runner(standing) { 0.5 } else { rate })
    }

    /// Sorts the standings, best first, and gives a rank to each that is not a house bot's.
    pub fn rank(&self, standings: &mut [Standing], house_bots: &BTreeSet<String>) {
        // Computed rates that are equal may differ in their last digits.
        let key = |standing: &Standing| {
            (
                self.is_on_second_side(standing),
                self.score(standing).map_or(1, |rate| -(rate * 1e14).round() as i64),
            )
        };
        standings.order_by_key(key);
        let mut keys = Vec::new();
        for standing in standings.iter_mut().filter(|it| !house_bots.contains(&it.bot)) {
            let own = key(standing);
            let side_starts = keys.partition_point(|other| *other < (own.0, i64::MIN));
            standing.rank = Some(1 + keys.partition_point(|other| *other < own) - side_starts);
            keys.push(own);
        }
    }

    /// The ranked bots that are statistically indistinguishable from the best. If all bots are
    /// equally strong, all of them are returned with 95% probability.
    pub fn leaders(&self, standings: &[Standing], uncertainty: &Uncertainty) -> Vec<String> {
        let ranked = standings.iter().filter(|standing| standing.rank.is_some());
        let Some(best) = ranked.clone().next() else { return Vec::new() };
        let Some(top) = self.score(best) else { return Vec::new() };
        let rivals =
            ranked.filter(|other| self.is_on_second_side(other) == self.is_on_second_side(best));
        let errors = tukey_critical_value(rivals.clone().count());
        // A lone runner's score is exactly 0.5, so it has no uncertainty.
        let uncertain = |bot: &Standing| (!self.is_lone_runner(bot)).then_some(bot.index);
        let leads = |bot: &&Standing| {
            let gap = uncertainty.of_gap(self.table, uncertain(best), uncertain(bot));
            bot.rank == Some(1)
                || self.score(bot).is_none_or(|score| top - score <= gap.margin(errors))
        };
        rivals.filter(leads).map(|standing| standing.bot.clone()).collect()
    }
}
