//! What hosts have reported of a bot, and the account of its entry that is made from that.

use std::collections::BTreeSet;
use std::path::PathBuf;

use ishitori_analysis::plan::{Bot, Entry};
use ishitori_analysis::text::{list_some, nearest, quoted};

use super::languages::{self, Source};
use super::launch::BotPaths;
use super::process::Owner;
use super::protocol::Seen;
use crate::listing::{file_name, files_within};

const HOW_TO_TAKE_OPTIONS: &str = "take it as a parameter in Python, or from `options` in the last parameter in JavaScript and Java";

#[derive(Default)]
pub struct Sightings {
    /// The functions that play. Each game may have its own.
    functions: Vec<String>,
    /// The bot's files that its hosts have loaded.
    pub modules: BTreeSet<PathBuf>,
    notes: Vec<String>,
    advice: BTreeSet<&'static str>,
}

impl Sightings {
    /// Adds a note to the bot's entry, unless it is there.
    pub fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Adds a note, with what the referee's flags can do about it.
    pub fn note_with_advice(&mut self, note: String, advice: &'static str) {
        self.note(note);
        self.advice.insert(advice);
    }

    /// Takes in what was seen of a function that is ready to play, and warns of each of the bot's
    /// options that it cannot take.
    pub fn add_function(&mut self, seen: &Seen, bot: &Bot, owner: &Owner) {
        let new = seen.function.clone().filter(|function| !self.functions.contains(function));
        self.functions.extend(new);
        let Some(taken) = &seen.option_names else { return };
        for option in bot.options.keys().filter(|option| !taken.contains(option)) {
            let advice = match nearest(option, taken.iter().map(String::as_str)) {
                Some(name) => format!("did you mean {}?", quoted(name)),
                None => HOW_TO_TAKE_OPTIONS.into(),
            };
            let clause =
                format!("has no parameter for the option {}, so it is ignored", quoted(option));
            owner.warn_once(&clause, &format!("{clause}\nhelp: {advice}"));
            self.note(format!("it {clause}"));
        }
    }

    /// The bot's entry, but for its kind. `in_use` are the files that it has loaded or is built from.
    pub fn entry(&self, bot: &Bot, source: Option<&Source>, in_use: BTreeSet<PathBuf>) -> Entry {
        let used: BTreeSet<PathBuf> = in_use.iter().flat_map(|file| file.canonicalize()).collect();
        let source = source.map(|source| Source {
            entry: source.entry.clone().filter(|_| !is_entry_bypassed(source, &used)),
            ..source.clone()
        });
        let file = match &source {
            Some(source) => source.entry.as_ref().map(|entry| source.name_of(entry)),
            None => bot.named_files().first().map(|file| file_name(file)),
        };
        let mut notes = self.notes.clone();
        let others = self.functions.iter().skip(1);
        notes.extend(others.map(|other| format!("{} plays its other game", quoted(other))));
        notes.extend(source.and_then(|source| passed_over(&source, used)));
        Entry {
            advice: self.advice.iter().map(|&advice| advice.into()).collect(),
            file,
            function: self.functions.first().cloned(),
            kind: None,
            adapter: bot.adapter.as_deref().map(file_name),
            notes,
        }
    }
}

/// Whether an adapter has reached other files of a folder, and not its entry.
fn is_entry_bypassed(source: &Source, used: &BTreeSet<PathBuf>) -> bool {
    let (Some(entry), Some(adapter), Some(_)) = (&source.entry, &source.adapter, &source.root)
    else {
        return false;
    };
    let adapter = adapter.canonicalize().ok();
    let uses_program = used.iter().any(|file| Some(file) != adapter.as_ref());
    uses_program && !entry.canonicalize().is_ok_and(|real| used.contains(&real))
}

/// A note on the files of a bot's folder that might have been its entry, and are not in use.
fn passed_over(source: &Source, mut used: BTreeSet<PathBuf>) -> Option<String> {
    used.extend(source.entered_files().iter().flat_map(|file| file.canonicalize()));
    let mut others = files_within(source.root.as_ref()?);
    others.retain(|file| {
        languages::of(file).is_some() && file.canonicalize().is_ok_and(|real| !used.contains(&real))
    });
    let names = others.iter().map(|file| quoted(&source.name_of(file)));
    (!others.is_empty())
        .then(|| format!("passed over in its folder: {}", list_some(names, 8, "and")))
}
