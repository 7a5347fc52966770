//! How uncertain computed rates are, from computing them again on resampled answers.

use super::cross::{COMPUTED_GAMES, Cell, CrossTable};
use super::standings::{self, Standing};
use crate::plan::Seating;
use crate::policy::Method;
use crate::rates::{RESAMPLES, Rates};
use crate::stats::Z;

/// Student's t for so few resamples, over the normal's 1.96.
const WIDENING: f64 = 2.093 / Z;

pub struct Resampled {
    /// For each resample, by bot: its win rate and its rating.
    figures: Vec<Vec<(f64, f64)>>,
    /// What drawing from the answers, and not from the bot, hides of the variance.
    correction: f64,
    /// By bot: room for moves that no sample has shown.
    unseen: Vec<f64>,
}

impl Resampled {
    pub fn new(table: &CrossTable, rates: &Rates) -> Resampled {
        let (bots, samples) = (table.out.len(), f64::from(rates.samples));
        let figures = |index: usize| {
            let cell = |seating| match rates.resampled.get(&seating) {
                Some(again) => Cell {
                    first_wins: again[index].clamp(0.0, 1.0) * COMPUTED_GAMES,
                    ..table.cells[seating]
                },
                None => table.cells[seating],
            };
            let mut figures = vec![(0.0, 0.0); bots];
            for standing in
                standings::add_up(&CrossTable::new(&table.event, table.out.clone(), cell), None)
            {
                figures[standing.index] =
                    (standing.win_rate.unwrap_or(0.0), standing.elo.unwrap_or(0.0));
            }
            figures
        };
        let is_doubtful = |seating: Seating| {
            rates.resampled.contains_key(&seating)
                || samples == 1.0 && table.cells[seating].method == Method::Sampled
        };
        let mut unseen = vec![0.0; bots];
        table
            .seatings()
            .filter(|&seating| is_doubtful(seating))
            .for_each(|seating| unseen[seating.first] = samples.powi(-2));
        let resamples = if rates.resampled.is_empty() { 0 } else { RESAMPLES };
        Resampled {
            figures: (0..resamples).map(figures).collect(),
            correction: samples / (samples - 1.0).max(1.0),
            unseen,
        }
    }

    /// The standard error of a figure.
    fn error(&self, figure: impl Fn(&[(f64, f64)]) -> f64) -> f64 {
        let (values, count) =
            (self.figures.iter().map(|figures| figure(figures)), self.figures.len().max(2) as f64);
        let mean = values.clone().sum::<f64>() / count;
        WIDENING
            * (values.map(|value| (value - mean).powi(2)).sum::<f64>() * self.correction
                / (count - 1.0))
                .sqrt()
    }

    /// How far apart sampling alone may put two win rates. `None` is one that is certain.
    pub fn doubt(&self, bots: [Option<usize>; 2], errors: f64) -> f64 {
        let rate =
            |figures: &[(f64, f64)], bot: Option<usize>| bot.map_or(0.0, |bot| figures[bot].0);
        let unseen: f64 = bots.iter().flatten().map(|&bot| self.unseen[bot]).sum();
        errors * self.error(|figures| rate(figures, bots[0]) - rate(figures, bots[1])) + unseen
    }

    /// Gives the standings of a sampled event their intervals.
    pub fn widen(&self, standings: &mut [Standing]) {
        let tops: Vec<_> = standings
            .iter()
            .filter(|standing| standing.elo_gap == Some(0.0))
            .map(|top| (top.elo_group, top.index))
            .collect();
        for standing in standings {
            let (bot, doubt) = (standing.index, self.doubt([Some(standing.index), None], Z));
            standing.win_rate_interval =
                standing.win_rate.map(|rate| [(rate - doubt).max(0.0), (rate + doubt).min(1.0)]);
            let doubt = Z * self.error(|figures| figures[bot].1);
            standing.elo_interval = standing
                .elo
                .filter(|_| standing.elo_bound.is_none())
                .map(|elo| [elo - doubt, elo + doubt]);
            let Some(&(_, top)) = tops.iter().find(|(group, _)| *group == standing.elo_group)
            else {
                continue;
            };
            let doubt = Z * self.error(|figures| figures[bot].1 - figures[top].1);
            let is_open = self.unseen[bot] == 1.0 && bot != top;
            let moved = |end: Option<f64>, by: f64| end.filter(|_| !is_open).map(|end| end + by);
            standing.elo_gap_interval = standing
                .elo_gap_interval
                .map(|[low, high]| [moved(low, -doubt), moved(high, doubt)]);
        }
    }
}
