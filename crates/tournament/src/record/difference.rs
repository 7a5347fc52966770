//! Whether two plans are the same tournament, and if not, what changed.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};
use ishitori_analysis::plan::{BotSource, BotSpec, Event, Plan};
use ishitori_analysis::text::quoted;
use ishitori_runner::sys::files;
use serde_json::{Value, json};

use super::format::RecordedBot;

const MOST_SHOWN: usize = 10;

/// The files that bots have written to, as (bot name, file name) pairs.
pub type Written = BTreeSet<(String, String)>;

/// Fails with `complaint` and a list of the changes, if there are any. Folders and the order of the
/// bots are ignored, since they affect no game. `require_same_bots` compares the bots' code.
pub fn require_same_plan(old: &Plan, new: &Plan, complaint: &str) -> Result<()> {
    let mut changes = Vec::new();
    compare("", &comparable_fields(old), &comparable_fields(new), &mut changes);

    for event in &new.events {
        let changed = new.bots.iter().filter(|bot| new.builtin_differs(old, event, bot));
        changes.extend(changed.map(|bot| builtin_change(bot, event)));
    }
    refuse(changes, complaint)
}

pub fn builtin_change(bot: &BotSpec, event: &Event) -> String {
    format!(
        "{} has changed between releases, and plays otherwise in {}",
        bot.label(),
        event.label()
    )
}

/// Fails with `complaint` if the bots or their files differ, ignoring the files in `written`.
pub fn require_same_bots(
    old: &[RecordedBot],
    new: &[RecordedBot],
    written: &Written,
    complaint: &str,
) -> Result<()> {
    let changes = |(old, new)| [bot_changes(old, new), file_changes(old, new, written)].concat();
    refuse(in_both(old, new).flat_map(changes).collect(), complaint)
}

fn refuse(mut changes: Vec<String>, complaint: &str) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    } else if changes.len() > MOST_SHOWN {
        let more = changes.split_off(MOST_SHOWN).len();
        changes.push(format!("and {more} more"));
    }
    bail!(
        "{complaint}:\n  {}\n\
         help: games go together only with the same settings, seed and bots; `run --reuse` keeps \
         those that still hold",
        changes.join("\n  ")
    )
}

/// Pairs up the old and new bots that have the same name.
pub fn in_both<'a>(
    old: &'a [RecordedBot],
    new: &'a [RecordedBot],
) -> impl Iterator<Item = (&'a RecordedBot, &'a RecordedBot)> {
    new.iter().filter_map(|bot| Some((old.iter().find(|old| old.spec.name == bot.spec.name)?, bot)))
}

fn comparable_fields(plan: &Plan) -> Value {
    let mut all = json!(plan.limits);
    all["seed"] = plan.seed.into();
    all["the list of events"] = plan.events.iter().map(|event| &*event.name).collect();
    for bot in plan.bots.iter().filter(|bot| plan.is_playing(&bot.name)) {
        all[bot.label()] = Value::Null;
    }
    for event in &plan.events {
        all[event.label()] = json!(Event { skipped: Vec::new(), ..event.clone() });
    }
    all
}

pub fn bot_changes(old: &RecordedBot, new: &RecordedBot) -> Vec<String> {
    let hashed = new.hashed_words.as_ref().or(old.hashed_words.as_ref());
    let comparable_fields = |bot: &RecordedBot| {
        let BotSpec { source, function, exploit, options, adapter, .. } = &bot.spec;
        let source = match source {
            BotSource::Builtin(name) => json!(name),
            BotSource::Library(_) => json!("a library"),
            BotSource::Command(words) => json!(without_folders(words, hashed)),
            BotSource::Source(_) => json!("source code"),
        };
        json!({"source": source, "adapter": adapter.is_some(), "function": function, "exploit": exploit, "options": options})
    };
    let mut changes = Vec::new();
    compare(&new.spec.label(), &comparable_fields(old), &comparable_fields(new), &mut changes);
    // If both records hash each file, comparing these hashes gives a more precise message.
    let by_file = old.hashed_words.is_some() && new.hashed_words.is_some();
    if !by_file && old.fingerprint != new.fingerprint {
        changes.push(format!("{}: fingerprint of its files changed", new.spec.label()));
    }
    changes
}

/// Lists the files whose hash changed. A file on only one side is ignored, since the bot may create
/// it.
fn file_changes(old: &RecordedBot, new: &RecordedBot, written: &Written) -> Vec<String> {
    unwritten_files(old, written)
        .filter(|(name, hash)| hash_of_file(new, name).is_some_and(|now| now != **hash))
        .map(|(name, _)| {
            format!("{}: fingerprint of its file {} changed", new.spec.label(), quoted(name))
        })
        .collect()
}

/// The name and the hash of each of a bot's files that it does not write.
pub fn unwritten_files<'a>(
    bot: &'a RecordedBot,
    written: &'a Written,
) -> impl Iterator<Item = (&'a String, &'a String)> {
    bot.files
        .iter()
        .filter(|(name, _)| !written.contains(&(bot.spec.name.clone(), name.to_string())))
}

/// The hash of a bot's file. A file that is no longer listed, for example because it is now a bot
/// itself, is hashed from disk.
pub fn hash_of_file(bot: &RecordedBot, name: &str) -> Option<String> {
    bot.files.get(name).cloned().or_else(|| files::hash_of(&bot.folder.as_ref()?.join(name)))
}

/// A command with the folders stripped from its program and from the `hashed` files. Other paths
/// are kept whole, since they may be all that distinguishes two bots.
fn without_folders(words: &[OsString], hashed: Option<&Vec<usize>>) -> Vec<String> {
    let plain = |(at, word): (usize, &OsString)| {
        let is_file = at == 0 || hashed.is_some_and(|hashed| hashed.contains(&at));
        Path::new(word).file_name().filter(|_| is_file).unwrap_or(word).to_string_lossy().into()
    };
    words.iter().enumerate().map(plain).collect()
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
