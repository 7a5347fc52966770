//! The results of a parameter sweep over a bot's options, as a table and a plot.

use ishitori_analysis::report::{EventReport, Standing, SweepReport, SweptBot};
use ishitori_analysis::stats::Interval;
use ishitori_analysis::text::{percent, seconds};

use super::standings::win_rate_interval;
use crate::document::{Block, Body, Group, Plot, PlotLine, PlotPoint, Table, or_dash};

/// One setting of the options, and how the bot did with it.
struct Setting<'a> {
    bot: &'a SweptBot,
    standing: &'a Standing,
}

impl Setting<'_> {
    /// The value of an option, without the quotes of JSON.
    fn value(&self, key: &str) -> String {
        let value = &self.bot.values[key];
        value.as_str().map_or_else(|| value.to_string(), String::from)
    }
}

pub fn lay_out(body: &mut Body, event: &EventReport, sweep: &SweepReport) {
    let settings = ranked_settings(event, sweep);
    body.group(Group::SideBySide, |body| {
        body.table(table(sweep, &settings));
        if let Some(plot) = plot(sweep, &settings) {
            body.add(Block::Plot(plot));
        }
    });
}

/// The settings that are in the standings. A setting that lacks a value, as in a damaged record, is
/// skipped.
fn ranked_settings<'a>(event: &'a EventReport, sweep: &'a SweepReport) -> Vec<Setting<'a>> {
    let whole = sweep
        .settings
        .iter()
        .filter(|bot| sweep.keys.iter().all(|key| bot.values.contains_key(key)));
    whole.filter_map(|bot| Some(Setting { bot, standing: event.standing(&bot.bot)? })).collect()
}

fn table(sweep: &SweepReport, settings: &[Setting]) -> Table {
    let row = |setting: &Setting| {
        let mut cells: Vec<String> = sweep.keys.iter().map(|key| setting.value(key)).collect();
        cells.push(or_dash(setting.standing.win_rate, percent));
        cells.push(win_rate_interval(setting.standing));
        cells.push(or_dash(setting.standing.clock.per_move(), seconds));
        cells
    };
    Table::captioned(format!("The settings of {}:", sweep.name))
        .text(&sweep.keys)
        .figures(["win rate", "95% interval", "time/move"])
        .rows(settings.iter().map(row))
}

/// Win rates against the values of the last option, with a line for each setting of the others.
fn plot(sweep: &SweepReport, settings: &[Setting]) -> Option<Plot> {
    let (last_key, other_keys) = sweep.keys.split_last()?;
    let mut x_values = Vec::new();
    let mut lines: Vec<PlotLine> = Vec::new();
    for setting in settings {
        let x_index = find_or_add(&mut x_values, setting.value(last_key));
        let Some(point) = point(setting.standing, x_index) else { continue };
        let label = line_label(setting, other_keys);
        match lines.last_mut() {
            Some(line) if line.label == label => line.points.push(point),
            _ => lines.push(PlotLine { label, points: vec![point] }),
        }
    }
    let description = format!("Win rate of {} against {last_key}", sweep.name);
    Some(Plot { description, x_title: last_key.clone(), x_values, lines })
}

/// The index of a value, which is added if it is new.
fn find_or_add(values: &mut Vec<String>, value: String) -> usize {
    values.iter().position(|known| *known == value).unwrap_or_else(|| {
        values.push(value);
        values.len() - 1
    })
}

fn point(standing: &Standing, x_index: usize) -> Option<PlotPoint> {
    let rate = standing.win_rate?;
    let interval = standing.win_rate_interval.unwrap_or(Interval::point(rate));
    Some(PlotPoint {
        x_index,
        rate,
        interval,
        title: format!("{}: {}", standing.bot, percent(rate)),
    })
}

fn line_label(setting: &Setting, keys: &[String]) -> String {
    let options: Vec<String> =
        keys.iter().map(|key| format!("{key}={}", setting.value(key))).collect();
    options.join(", ")
}
