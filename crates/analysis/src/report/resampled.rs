//! Bootstrap estimates of the uncertainty of computed rates, from resampling the bots' answers.

use std::collections::BTreeMap;

use super::cross_table::{COMPUTED_GAMES, Cell, CrossTable};
use super::standings::{self, Standing};
use crate::policy::Method;
use crate::rates::{RESAMPLES, Rates};
use crate::stats::{Interval, Spread, Z};

/// The ratio of Student's t quantile for `RESAMPLES` resamples to the normal quantile of 1.96.
const WIDENING: f64 = 2.093 / Z;

/// One bot's results in one resample.
#[derive(Clone, Copy, Default)]
struct Figures {
    win_rate: f64,
    elo: f64,
}

pub struct Resampled {
    /// For each resample, each bot's win rate and Elo rating.
    resamples: Vec<Vec<Figures>>,
    /// Bessel's correction, since resampling the observed answers underestimates the variance.
    correction: f64,
    /// For each bot, how far moves that no sample has shown may shift its win rate.
    unseen: Vec<f64>,
}

impl Resampled {
    pub fn new(table: &CrossTable, rates: &Rates) -> Resampled {
        let samples = f64::from(rates.samples);
        let count = if rates.resampled.is_empty() { 0 } else { RESAMPLES };
        Resampled {
            resamples: (0..count).map(|resample| figures_in(resample, table, rates)).collect(),
            correction: samples / (samples - 1.0).max(1.0),
            unseen: room_for_unseen_moves(table, rates),
        }
    }

    /// The bootstrap standard error of a statistic that is computed from all bots' results.
    fn error(&self, figure: impl Fn(&[Figures]) -> f64) -> f64 {
        let values = self.resamples.iter().map(|figures| figure(figures));
        let count = self.resamples.len().max(2) as f64;
        let mean = values.clone().sum::<f64>() / count;
        let squares: f64 = values.map(|value| (value - mean).powi(2)).sum();
        WIDENING * (squares * self.correction / (count - 1.0)).sqrt()
    }

    /// The uncertainty of the difference between two bots' win rates. `None` stands for an exact
    /// rate.
    pub fn spread(&self, one: Option<usize>, other: Option<usize>) -> Spread {
        let rate =
            |figures: &[Figures], bot: Option<usize>| bot.map_or(0.0, |bot| figures[bot].win_rate);
        Spread {
            variance: self.error(|figures| rate(figures, one) - rate(figures, other)).powi(2),
            slack: one.into_iter().chain(other).map(|bot| self.unseen[bot]).sum(),
        }
    }

    /// Gives the standings of a sampled event their intervals.
    pub fn widen(&self, standings: &mut [Standing]) {
        let mut best_of_group = BTreeMap::new();
        for standing in standings.iter().filter(|standing| standing.elo_gap == Some(0.0)) {
            best_of_group.entry(standing.elo_group).or_insert(standing.index);
        }
        for standing in standings {
            standing.win_rate_interval = self.win_rate_interval(standing);
            standing.elo_interval = self.elo_interval(standing);
            if let Some(&best) = best_of_group.get(&standing.elo_group) {
                standing.elo_gap_interval = self.elo_gap_interval(standing, best);
            }
        }
    }

    fn win_rate_interval(&self, standing: &Standing) -> Option<Interval> {
        let margin = self.spread(Some(standing.index), None).margin(Z);
        let Interval { low, high } = Interval::around(standing.win_rate?, margin);
        Some(Interval { low: low.max(0.0), high: high.min(1.0) })
    }

    fn elo_interval(&self, standing: &Standing) -> Option<Interval> {
        let elo = standing.elo.filter(|_| standing.elo_bound.is_none())?;
        Some(Interval::around(elo, Z * self.error(|figures| figures[standing.index].elo)))
    }

    fn elo_gap_interval(&self, standing: &Standing, best: usize) -> Option<Interval<Option<f64>>> {
        let bot = standing.index;
        let Interval { low, high } = standing.elo_gap_interval?;
        // A single sample says nothing of what else the bot may play.
        if self.unseen[bot] == 1.0 && bot != best {
            return Some(Interval { low: None, high: None });
        }
        let margin = Z * self.error(|figures| figures[bot].elo - figures[best].elo);
        Some(Interval { low: low.map(|low| low - margin), high: high.map(|high| high + margin) })
    }
}

/// Each bot's win rate and Elo rating in one resample.
fn figures_in(resample: usize, table: &CrossTable, rates: &Rates) -> Vec<Figures> {
    let cell = |seating| match rates.resampled.get(&seating) {
        Some(again) => Cell {
            first_wins: again[resample].clamp(0.0, 1.0) * COMPUTED_GAMES,
            ..table.cells[seating]
        },
        None => table.cells[seating],
    };
    let resampled = CrossTable::new(&table.event, table.disqualified.clone(), cell);
    let mut figures = vec![Figures::default(); table.event.bots.len()];
    for standing in standings::add_up(&resampled, None) {
        figures[standing.index] = Figures {
            win_rate: standing.win_rate.unwrap_or(0.0),
            elo: standing.elo.unwrap_or(0.0),
        };
    }
    figures
}

fn room_for_unseen_moves(table: &CrossTable, rates: &Rates) -> Vec<f64> {
    let mut room = vec![0.0; table.event.bots.len()];
    for seating in table.seatings() {
        let has_one_sample = rates.samples == 1 && table.cells[seating].method == Method::Sampled;
        if has_one_sample || rates.resampled.contains_key(&seating) {
            room[seating.first] = f64::from(rates.samples).powi(-2);
        }
    }
    room
}
