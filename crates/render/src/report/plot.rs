//! A sweep's win rates, plotted against the values of its last option.

use ishitori_analysis::report::{EventReport, SweepReport};
use ishitori_analysis::text::percent;

use super::words;

/// The plot's area, within the template's view box.
const LEFT: f64 = 60.0;
const WIDTH: f64 = 400.0;
const TOP: f64 = 15.0;
const HEIGHT: f64 = 200.0;
const MOST_TICKS: usize = 8;

pub struct Plot {
    pub key: String,
    /// A place and a label each.
    pub x_ticks: Vec<(f64, String)>,
    pub y_ticks: Vec<(f64, String)>,
    /// One for each setting of the other options.
    pub lines: Vec<Line>,
}

pub struct Line {
    pub label: String,
    pub points: Vec<Point>,
}

pub struct Point {
    pub x: f64,
    pub y: f64,
    /// The ends of its interval.
    pub low: f64,
    pub high: f64,
    pub title: String,
}

impl Plot {
    /// Values stand evenly apart, in their order, as suits both 1, 2, 3 and 1, 10, 100.
    pub fn new(event: &EventReport, sweep: &SweepReport) -> Option<Plot> {
        let ((key, others), settings) = (sweep.keys.split_last()?, words::settings(event, sweep));
        let mut values: Vec<String> = Vec::new();
        for value in settings.iter().map(|(values, _)| words::value(&values[key])) {
            values.extend((!values.contains(&value)).then_some(value));
        }
        let round = |place: f64| (place * 10.0).round() / 10.0;
        let x = |at: usize| round(LEFT + WIDTH * (at as f64 + 0.5) / values.len() as f64);
        let y = |rate: f64| round(TOP + HEIGHT * (1.0 - rate));
        let mut lines: Vec<Line> = Vec::new();
        for (setting, standing) in settings {
            let Some(rate) = standing.win_rate else { continue };
            let label = others
                .iter()
                .map(|key| format!("{key}={}", words::value(&setting[key])))
                .collect::<Vec<_>>()
                .join(", ");
            if lines.last().is_none_or(|line| line.label != label) {
                lines.push(Line { label, points: Vec::new() });
            }
            let (at, [low, high]) = (
                values.iter().position(|value| *value == words::value(&setting[key]))?,
                standing.win_rate_interval.unwrap_or([rate; 2]),
            );
            let title = format!("{}: {}", standing.bot, percent(rate));
            lines.last_mut()?.points.push(Point {
                x: x(at),
                y: y(rate),
                low: y(low),
                high: y(high),
                title,
            });
        }
        let x_ticks = values
            .iter()
            .enumerate()
            .step_by(values.len().div_ceil(MOST_TICKS).max(1))
            .map(|(at, value)| (x(at), value.clone()))
            .collect();
        let y_ticks =
            (0..=4).map(|step| (y(f64::from(step) / 4.0), format!("{}%", step * 25))).collect();
        Some(Plot { key: key.clone(), x_ticks, y_ticks, lines })
    }
}
