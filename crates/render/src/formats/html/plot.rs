//! Placing the points and ticks of a plot.

use askama::Template;

use crate::document::{Plot, PlotPoint};

/// The plot's area, within the template's view box.
const LEFT: f64 = 60.0;
const WIDTH: f64 = 400.0;
const TOP: f64 = 15.0;
const HEIGHT: f64 = 200.0;
const MOST_TICKS: usize = 8;

#[derive(Template)]
#[template(path = "blocks/plot.html")]
pub struct PlotTemplate<'a> {
    plot: &'a Plot,
}

struct Tick {
    place: f64,
    label: String,
}

/// A point's coordinates, with the heights of the ends of its interval.
struct PlacedPoint {
    x: f64,
    y: f64,
    low: f64,
    high: f64,
}

impl PlotTemplate<'_> {
    pub fn new(plot: &Plot) -> PlotTemplate<'_> {
        PlotTemplate { plot }
    }

    fn place(&self, point: &PlotPoint) -> PlacedPoint {
        PlacedPoint {
            x: self.x(point.x_index),
            y: y(point.rate),
            low: y(point.interval.low),
            high: y(point.interval.high),
        }
    }

    fn x(&self, index: usize) -> f64 {
        to_tenths(LEFT + WIDTH * (index as f64 + 0.5) / self.plot.x_values.len() as f64)
    }

    fn x_ticks(&self) -> Vec<Tick> {
        let values = &self.plot.x_values;
        let step = values.len().div_ceil(MOST_TICKS).max(1);
        let tick = |index: usize| Tick { place: self.x(index), label: values[index].clone() };
        (0..values.len()).step_by(step).map(tick).collect()
    }

    fn y_ticks(&self) -> [Tick; 5] {
        [0, 25, 50, 75, 100].map(|percent| Tick {
            place: y(f64::from(percent) / 100.0),
            label: format!("{percent}%"),
        })
    }
}

fn y(rate: f64) -> f64 {
    to_tenths(TOP + HEIGHT * (1.0 - rate))
}

fn to_tenths(place: f64) -> f64 {
    (place * 10.0).round() / 10.0
}
