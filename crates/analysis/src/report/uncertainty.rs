//! The sampling uncertainty of an event's win rates.

use super::cross_table::CrossTable;
use super::resampled::Resampled;
use super::standings::Standing;
use crate::stats::Spread;

pub enum Uncertainty {
    /// For each bot, its games and the variance of its wins.
    Played(Vec<(f64, f64)>),
    Computed(Resampled),
}

impl Uncertainty {
    pub fn of_games(table: &CrossTable, standings: &[Standing]) -> Uncertainty {
        let mut bots = vec![(1.0, 0.0); table.event.bots.len()];
        for standing in standings {
            let variance =
                (0..bots.len()).map(|other| variance(table, standing.index, other)).sum();
            bots[standing.index] = (standing.games.unwrap_or(0).max(1) as f64, variance);
        }
        Uncertainty::Played(bots)
    }

    /// The uncertainty of the difference between two bots' win rates. `None` stands for an exact
    /// rate.
    pub fn of_gap(&self, table: &CrossTable, one: Option<usize>, other: Option<usize>) -> Spread {
        let bots = match self {
            Uncertainty::Played(bots) => bots,
            Uncertainty::Computed(resampled) => return resampled.spread(one, other),
        };
        let mut spread = Spread::default();
        for (games, variance) in one.into_iter().chain(other).map(|bot| bots[bot]) {
            spread.add(Spread { variance, slack: 0.5 }, 1.0 / games);
        }
        // Covariance term: in their mutual games, a win for one bot is also a loss for the other.
        if let Some((one, other)) = one.zip(other) {
            spread.variance += 2.0 * variance(table, one, other) / bots[one].0 / bots[other].0;
        }
        spread
    }
}

fn variance(table: &CrossTable, bot: usize, opponent: usize) -> f64 {
    table.head_to_head(bot, opponent).map_or(0.0, |games| games.variance_of_wins())
}
