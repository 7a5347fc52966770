//! Expands a sweep into one entrant for each combination of a bot's option values.

use ishitori_analysis::plan::{BotSpec, MAX_BOTS, Sweep};
use ishitori_analysis::sorting::Sort;
use ishitori_analysis::text::{count, quoted};
use serde_json::Value;

use super::options;
use crate::config::input::problem::Problem;
use crate::config::input::settings::Setting;

/// An option, and its values in order.
type Axis = (String, Vec<Value>);

/// Replaces each swept bot with one copy per combination of values. `tables` has each bot's `sweep`
/// key, and each of the `flags` is `NAME.KEY=VALUE,VALUE`.
pub fn expand(
    bots: Vec<BotSpec>,
    tables: &[Option<Setting>],
    flags: &[String],
) -> Result<Vec<BotSpec>, Problem> {
    let mut axes: Vec<Vec<Axis>> = vec![Vec::new(); bots.len()];
    for (index, setting) in
        tables.iter().enumerate().filter_map(|(index, table)| Some((index, table.as_ref()?)))
    {
        let help = "write sweep = { depth = [1, 2, 4] }";
        let table = setting.table().filter(|_| bots[index].has_process());
        for entry in &table
            .ok_or_else(|| {
                setting.problem("a sweep is a table, for a bot that takes options").help(help)
            })?
            .0
        {
            let values = entry.setting.items().iter().map(Setting::json).collect();
            axes[index].push(
                axis(&entry.key, values)
                    .map_err(|problem| problem.help(help).at(&entry.setting.origin))?,
            );
        }
    }
    for text in flags {
        let (index, axis) = Setting::flag("--sweep", text).parse(|text| {
            let (index, key, values) = options::split(&bots, text)?;
            let plain = || {
                values
                    .split(',')
                    .map(str::trim)
                    .filter(|value| !value.is_empty())
                    .map(options::read_value)
                    .collect()
            };
            Ok((
                index,
                axis(
                    key,
                    serde_json::from_str(&format!("[{values}]")).unwrap_or_else(|_| plain()),
                )?,
            ))
        })?;
        axes[index].retain(|(key, _)| *key != axis.0);
        axes[index].push(axis);
    }
    let settings = |axes: &Vec<Axis>| {
        axes.iter().fold(1, |product: usize, (_, values)| product.saturating_mul(values.len()))
    };
    if axes.iter().map(settings).fold(0, usize::saturating_add) > MAX_BOTS {
        let message =
            format!("the sweep makes more bots than the limit of {}", count(MAX_BOTS as u64));
        return Err(Problem::new(message).help("try fewer values"));
    }
    let all: Vec<BotSpec> =
        bots.into_iter().zip(&axes).flat_map(|(bot, axes)| settings_of(bot, axes)).collect();
    match all
        .iter()
        .enumerate()
        .find(|(at, bot)| all[..*at].iter().any(|other| other.name == bot.name))
    {
        Some((_, bot)) => Err(Problem::new(format!("two bots are named {}", quoted(&bot.name)))
            .help("give each value once")),
        None => Ok(all),
    }
}

fn axis(key: &str, mut values: Vec<Value>) -> Result<Axis, Problem> {
    if values.is_empty() {
        return Err(Problem::new(format!("{} has no values", quoted(key))));
    } else if values.iter().all(Value::is_number) {
        values.order_by(|a, b| a.as_f64().unwrap_or(0.0).total_cmp(&b.as_f64().unwrap_or(0.0)));
    }
    Ok((key.into(), values))
}

fn settings_of(bot: BotSpec, axes: &[Axis]) -> Vec<BotSpec> {
    if axes.is_empty() {
        return vec![bot];
    }
    let sweep =
        Sweep { of: bot.name.clone(), keys: axes.iter().map(|(key, _)| key.clone()).collect() };
    let mut settings = vec![(bot, Vec::new())];
    for (key, values) in axes {
        let with = |(bot, labels): &(BotSpec, Vec<String>), value: &Value| {
            let (mut bot, label) = (
                bot.clone(),
                format!("{key}={}", value.as_str().map_or(value.to_string(), String::from)),
            );
            bot.options.insert(key.clone(), value.clone());
            (bot, [&labels[..], &[label]].concat())
        };
        settings = settings
            .iter()
            .flat_map(|setting| values.iter().map(|value| with(setting, value)))
            .collect();
    }
    let named = |(bot, labels): (BotSpec, Vec<String>)| BotSpec {
        name: format!("{}[{}]", sweep.of, labels.join(",")),
        sweep: Some(sweep.clone()),
        ..bot
    };
    settings.into_iter().map(named).collect()
}
