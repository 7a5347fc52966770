//! One event for each combination of the rules that a `sweep` lists.

use ishitori_analysis::text::quoted;

use super::input::problem::Problem;
use super::input::settings::{KeyValue, Setting, Settings};
use super::rules;

const HELP: &str =
    "write sweep = { max_take = [2, 3, 4] }, or sweep = { heaps = [[3, 5], [3, 5, 7]] }";

/// An event's settings with one value for each swept rule.
#[derive(Clone)]
pub struct Combination {
    pub settings: Settings,
    /// Such as `max_take=2`, for each swept rule.
    pub labels: Vec<String>,
}

/// How many events an event's settings stand for.
pub fn count(event: &Settings) -> Result<usize, Problem> {
    let lengths = axes(event)?.iter().map(|axis| axis.setting.items().len());
    Ok(lengths.fold(1, usize::saturating_mul))
}

/// Every combination, with the last rule changing fastest. An event without a sweep has one.
pub fn combinations(event: &Settings) -> Result<Vec<Combination>, Problem> {
    let mut all = vec![Combination { settings: event.clone(), labels: Vec::new() }];
    for axis in axes(event)? {
        let mut longer = Vec::new();
        for combination in &all {
            for value in axis.setting.items() {
                let mut next = combination.clone();
                next.labels.push(label(&axis.key.to_ascii_lowercase(), value)?);
                next.settings.0.push(KeyValue { setting: value.clone(), ..axis.clone() });
                longer.push(next);
            }
        }
        all = longer;
    }
    Ok(all)
}

/// Each swept rule, with its list of values.
fn axes(event: &Settings) -> Result<&[KeyValue], Problem> {
    let Some(sweep) = event.get("sweep") else { return Ok(&[]) };
    let table = sweep.table().filter(|table| !table.0.is_empty());
    let table = table.ok_or_else(|| sweep.problem("a sweep is a table of rules").help(HELP))?;
    table.check_keys(&rules::keys(), |_| None)?;
    for KeyValue { key, setting, .. } in &table.0 {
        if setting.items().is_empty() {
            return Err(setting.problem(format!("{} has no values", quoted(key))).help(HELP));
        } else if let Some(fixed) = event.get(key) {
            let problem = fixed.problem(format!("{} is both set and swept", quoted(key)));
            return Err(problem.help("remove it here, or from the sweep"));
        }
    }
    Ok(&table.0)
}

/// A value as a flag would have it: `heaps=3-5-7` or `takes=1,3,4`.
fn label(key: &str, value: &Setting) -> Result<String, Problem> {
    let parts = value.items().iter().map(|item| item.text().map(str::trim));
    let separator = if key == "heaps" { "-" } else { "," };
    Ok(format!("{key}={}", parts.collect::<Result<Vec<_>, _>>()?.join(separator)))
}
