//! Whether two plans are the same tournament, and if not, what changed.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use crate::plan::{Bot, BotSource, Event, Plan, Word};
use crate::players::languages::python;
use crate::text::quoted;

const MOST_SHOWN: usize = 10;

/// Fails with `complaint` and a list of the changes, if there are any.
pub fn require_same_plan(old: &Plan, new: &Plan, complaint: &str) -> Result<()> {
    let mut changes = Vec::new();
    compare("", &essence(old), &essence(new), &mut changes);
    refuse(changes, complaint)
}

/// Likewise for the other files of the bots, but for those that they have `written`.
pub fn require_same_files(
    old: &Plan,
    new: &Plan,
    written: &Written,
    complaint: &str,
) -> Result<()> {
    let both = new
        .bots
        .iter()
        .filter_map(|bot| Some((old.bots.iter().find(|old| old.name == bot.name)?, bot)));
    let changes = both.flat_map(|(old, new)| {
        changed_files(old, new, written)
            .map(|file| format!("{}: its file {} changed", new.label(), quoted(file)))
    });
    refuse(changes.collect(), complaint)
}

/// For each bot that has written to its own files, its name and the file's.
pub type Written = BTreeSet<(String, String)>;

/// A file that only one of the two has may be one that the bot makes.
fn changed_files<'a>(
    old: &'a Bot,
    new: &'a Bot,
    written: &'a Written,
) -> impl Iterator<Item = &'a String> {
    let changed = old
        .files
        .iter()
        .filter(|(name, hash)| new.files.get(*name).is_some_and(|now| now != *hash));
    changed
        .map(|(name, _)| name)
        .filter(|name| !written.contains(&(old.name.clone(), name.to_string())))
}

fn refuse(mut changes: Vec<String>, complaint: &str) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    } else if changes.len() > MOST_SHOWN {
        let more = changes.split_off(MOST_SHOWN).len();
        changes.push(format!("and {more} more"));
    }
    bail!(
        "{complaint}:\n  {}\nhelp: games go together only with the same settings, seed and bots",
        changes.join("\n  ")
    )
}

/// What decides the games: no folders, and no order among the bots.
fn essence(plan: &Plan) -> Value {
    let mut all = json!(plan.limits);
    all["seed"] = plan.seed.into();
    all["the list of events"] = plan.events.iter().map(|event| &*event.name).collect();
    for bot in plan
        .bots
        .iter()
        .filter(|bot| plan.events.iter().any(|event| event.index_of(&bot.name).is_some()))
    {
        all[bot.label()] = bot_essence(bot);
    }
    for event in &plan.events {
        all[event.label()] = json!(Event { skipped: Vec::new(), ..event.clone() });
    }
    all
}

fn bot_essence(bot: &Bot) -> Value {
    let source = match &bot.source {
        BotSource::Builtin(name) => json!(name),
        BotSource::Library(_) => json!("a library"),
        BotSource::Command(words) => {
            // Where Python lies differs from one machine to the next.
            let is_python = |word: &Word| {
                ["python", "pypy"].iter().any(|name| without_folders((0, word)).starts_with(name))
            };
            let mut plain: Vec<String> = words.iter().enumerate().map(without_folders).collect();
            if words.len() > 1 && is_python(&words[0]) && python::is_script(&words[1].0) {
                plain[0] = "python3".into();
            }
            json!(plain)
        }
        BotSource::Source(_) => json!("source code"),
    };
    json!({"source": source, "function": bot.function, "options": bot.options, "fingerprint of its files": bot.fingerprint})
}

/// Only the file's name, if the word is an absolute path or looks like a file's, whose
/// content the fingerprint covers. Any other path may be all that tells two bots apart.
fn without_folders((at, word): (usize, &Word)) -> String {
    let suffix = word.0.extension().map(|suffix| suffix.to_string_lossy());
    let is_file = !word.text().contains('=')
        && suffix.is_some_and(|suffix| suffix.starts_with(char::is_alphabetic));
    match word.0.file_name() {
        Some(name) if at == 0 || is_file || word.0.is_absolute() => {
            name.to_string_lossy().into_owned()
        }
        _ => word.text(),
    }
}

fn compare(path: &str, old: &Value, new: &Value, changes: &mut Vec<String>) {
    match (old, new) {
        _ if old == new => {}
        (Value::Object(old), Value::Object(new)) => {
            for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
                let path = if path.is_empty() { key.clone() } else { format!("{path}: {key}") };
                match (old.get(key), new.get(key)) {
                    (Some(old), Some(new)) => compare(&path, old, new, changes),
                    (Some(_), None) => changes.push(format!("{path} was removed")),
                    (None, _) => changes.push(format!("{path} was added")),
                }
            }
        }
        _ => {
            let [old, new] = [old, new].map(|value| quoted(&value.to_string()));
            changes.push(format!("{path} changed from {old} to {new}"));
        }
    }
}
