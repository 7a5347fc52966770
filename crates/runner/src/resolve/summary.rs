//! Collects what a bot's hosts report about it, and builds the [`Entry`] that results show.

use std::collections::BTreeSet;
use std::path::PathBuf;

use ishitori_analysis::calls::{REST, Readings, Values};
use ishitori_analysis::plan::{BotSpec, Entry};
use ishitori_analysis::text::{list_some, nearest, quoted};

use crate::languages::{self, Source};
use crate::listing::{file_name, files_within};
use crate::process::BotState;
use crate::spec::BotPaths;
use crate::transport::LoadReport;

const HOW_TO_TAKE_OPTIONS: &str = "give the function a parameter of that name";

#[derive(Default)]
pub struct Summary {
    /// The name and the call of each function that plays. Each game may have its own.
    calls: Vec<(String, String)>,
    /// The bot's files that its hosts have loaded.
    pub modules: BTreeSet<PathBuf>,
    notes: Vec<String>,
}

impl Summary {
    pub fn add(&mut self, report: &LoadReport) {
        self.modules.extend(report.files.iter().cloned());
        report.notes.iter().for_each(|note| self.note(note.clone()));
    }

    pub fn add_call(&mut self, readings: &Readings, values: &Values) {
        let call = (readings.function().into(), readings.call());
        if !self.calls.contains(&call) {
            self.calls.push(call);
        }
        readings.notes(values).into_iter().for_each(|note| self.note(note));
    }

    pub fn calls(&self) -> Vec<String> {
        self.calls.iter().map(|(_, call)| call.clone()).collect()
    }

    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Warns of each option that no function takes, either by its name or with all the others.
    pub fn check_options(
        &mut self,
        report: &LoadReport,
        readings: &Readings,
        bot: &BotSpec,
        state: &BotState,
    ) {
        // An option may be meant for the function of the other game.
        let signatures = report.functions.iter().flat_map(|all| &all.signatures);
        let named = signatures.flat_map(|it| &it.parameters).map(|it| it.name.clone());
        let passed = readings.order().readings.concat();
        let has_rest = passed.iter().any(|word| word == REST);
        let taken = Vec::from_iter(named.chain(passed).chain(report.setup_parameters.clone()));
        if has_rest || taken.iter().any(|name| ["options", "rules"].contains(&name.as_str())) {
            return;
        }
        for option in bot.options.keys().filter(|option| !taken.contains(option)) {
            let advice = match nearest(option, taken.iter().map(String::as_str)) {
                Some(name) => format!("did you mean {}?", quoted(name)),
                None => HOW_TO_TAKE_OPTIONS.into(),
            };
            let clause =
                format!("has no parameter for the option {}, so it is ignored", quoted(option));
            state.warn_once(&clause, &format!("{clause}\nhelp: {advice}"));
            self.note(format!("it {clause}"));
        }
    }

    /// The bot's entry, with `kind` unset. `in_use` are the files that it loaded or is built from.
    pub fn entry(
        &self,
        bot: &BotSpec,
        source: Option<&Source>,
        in_use: BTreeSet<PathBuf>,
    ) -> Entry {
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
        let others = self.calls.iter().skip(1);
        notes.extend(others.map(|(_, call)| format!("`{call}` plays its other game")));
        notes.extend(source.and_then(|source| passed_over(&source, used)));
        Entry {
            file,
            function: self.calls.first().map(|(function, _)| function.clone()),
            call: self.calls.first().map(|(_, call)| call.clone()),
            kind: None,
            adapter: bot.adapter.as_deref().map(file_name),
            notes,
        }
    }
}

/// Whether the adapter uses other files of the bot's folder, but not the entry file.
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
