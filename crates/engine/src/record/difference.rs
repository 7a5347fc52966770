//! Whether two plans are the same tournament, and if not, what changed.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use ishitori_analysis::plan::{Bot, BotSource, Event, Plan};
use ishitori_analysis::text::{list, quoted};
use serde_json::{Value, json};

use crate::os::files;
use crate::players::languages::python;
use std::ffi::OsString;
use std::path::Path;

const MOST_SHOWN: usize = 10;

/// For each bot that has written to its own files, its name and the file's.
pub type Written = BTreeSet<(String, String)>;

/// Fails with `complaint` and a list of the changes, if there are any. Folders and the order
/// of the bots decide no game, and their `files` are left to `require_same_files`.
pub fn require_same_plan(old: &Plan, new: &Plan, complaint: &str) -> Result<()> {
    let mut changes = Vec::new();
    compare("", &essence(old), &essence(new), &mut changes);
    changes.extend(in_both(old, new).flat_map(|(old, new)| bot_changes(old, new)));
    refuse(changes, complaint)
}

/// Likewise for the files of the bots, but for those that they have `written`.
pub fn require_same_files(
    old: &Plan,
    new: &Plan,
    written: &Written,
    complaint: &str,
) -> Result<()> {
    refuse(
        in_both(old, new).flat_map(|(old, new)| file_changes(old, new, written)).collect(),
        complaint,
    )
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

fn playing(plan: &Plan) -> impl Iterator<Item = &Bot> {
    plan.bots
        .iter()
        .filter(|bot| plan.events.iter().any(|event| event.index_of(&bot.name).is_some()))
}

/// The bots that play under one name in both.
pub fn in_both<'a>(old: &'a Plan, new: &'a Plan) -> impl Iterator<Item = (&'a Bot, &'a Bot)> {
    let old: Vec<&Bot> = playing(old).collect();
    playing(new).filter_map(move |bot| Some((*old.iter().find(|old| old.name == bot.name)?, bot)))
}

fn essence(plan: &Plan) -> Value {
    let mut all = json!(plan.limits);
    all["seed"] = plan.seed.into();
    all["the list of events"] = plan.events.iter().map(|event| &*event.name).collect();
    for bot in playing(plan) {
        all[bot.label()] = Value::Null;
    }
    for event in &plan.events {
        all[event.label()] = json!(Event { skipped: Vec::new(), ..event.clone() });
    }
    all
}

pub fn bot_changes(old: &Bot, new: &Bot) -> Vec<String> {
    let hashed = new.hashed_words.as_ref().or(old.hashed_words.as_ref());
    let essence = |bot: &Bot| {
        let source = match &bot.source {
            BotSource::Builtin(name) => json!(name),
            BotSource::Library(_) => json!("a library"),
            BotSource::Command(words) => json!(without_folders(words, hashed)),
            BotSource::Source(_) => json!("source code"),
        };
        let Bot { function, exploit, options, .. } = bot;
        let is_adapted = bot.adapter.is_some();
        json!({"source": source, "adapter": is_adapted, "function": function, "exploit": exploit, "options": options})
    };
    let mut changes = Vec::new();
    compare(&new.label(), &essence(old), &essence(new), &mut changes);
    // Where both have a hash for each file, those tell more.
    let by_file = old.hashed_words.is_some() && new.hashed_words.is_some();
    let had_it = old.fingerprint.as_ref().is_some_and(|old| new.earlier_fingerprints.contains(old));
    if !by_file && !had_it && old.fingerprint != new.fingerprint {
        let names = Some(list(new.files.keys().map(|name| quoted(name)), "or"))
            .filter(|_| new.hashed_words.is_some());
        let names = names.map(|names| format!(", by {names}")).unwrap_or_default();
        changes.push(format!("{}: fingerprint of its files changed{names}", new.label()));
    }
    changes
}

/// A file that only one of the two has may be one that the bot makes.
pub fn file_changes(old: &Bot, new: &Bot, written: &Written) -> Vec<String> {
    unwritten_files(old, written)
        .filter(|(name, hash)| hash_of_file(new, name).is_some_and(|now| now != **hash))
        .map(|(name, _)| {
            format!("{}: fingerprint of its file {} changed", new.label(), quoted(name))
        })
        .collect()
}

/// The name and the hash of each of a bot's files that it does not write.
pub fn unwritten_files<'a>(
    bot: &'a Bot,
    written: &'a Written,
) -> impl Iterator<Item = (&'a String, &'a String)> {
    bot.files.iter().filter(|(name, _)| !written.contains(&(bot.name.clone(), name.to_string())))
}

/// A bot that is running may not have opened a file yet, so its folder is looked in too.
pub fn hash_of_file(bot: &Bot, name: &str) -> Option<String> {
    bot.files.get(name).cloned().or_else(|| files::hash_of(&bot.folder.as_ref()?.join(name)))
}

/// A command with only the names of its program and of the files that are `hashed`. Any other
/// path may be all that tells two bots apart. If it is not known which are, their look decides.
fn without_folders(words: &[OsString], hashed: Option<&Vec<usize>>) -> Vec<String> {
    let plain = |(at, word): (usize, &OsString)| {
        let path = Path::new(word);
        let is_file = hashed.map_or_else(|| looks_like_file(path), |hashed| hashed.contains(&at));
        path.file_name()
            .filter(|_| at == 0 || is_file)
            .unwrap_or(word)
            .to_string_lossy()
            .into_owned()
    };
    let mut plain: Vec<String> = words.iter().enumerate().map(plain).collect();
    if let [program, script, ..] = &mut plain[..]
        && program.starts_with("python")
        && python::is_script(script.as_ref())
    {
        *program = "python3".into();
    }
    plain
}

fn looks_like_file(word: &Path) -> bool {
    let suffix = word.extension().unwrap_or_default().to_string_lossy();
    word.is_absolute()
        || suffix.starts_with(char::is_alphabetic) && !word.to_string_lossy().contains('=')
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
