//! What the referee needs to know of a language.

use std::path::{Path, PathBuf};

use ishitori_analysis::asking::Stop;

use super::outline::Outline;
use super::source::Source;
use crate::listing::suffix;
use crate::players::launch::{Launch, Spawner};

pub struct Language {
    pub name: &'static str,
    /// The suffixes of files that can be an entry, or whole names.
    pub(super) entries: &'static [&'static str],
    /// The suffixes of its other code.
    pub(super) others: &'static [&'static str],
    /// The names under which a bot's function is found without being named.
    pub usual_functions: &'static [&'static str],
    /// Whether a function of any other name can be entered.
    pub takes_named_function: bool,
    pub adapters: Adapters,
    /// Builds a source, if need be, and tells how it may be started.
    pub(super) ways: fn(&Source, &Spawner) -> Result<Ways, Stop>,
    /// Asks the language's own tools what each of some files has.
    pub(super) outline: fn(&[PathBuf], &Spawner) -> Result<Vec<Outline>, Stop>,
}

/// How an adapter reaches its program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Adapters {
    /// As a module, which is the entry of the program's folder.
    ImportEntry,
    /// By being built with whichever of the program's files it uses.
    AreBuiltTogether,
    NotSupported,
}

/// The ways that may start a bot.
#[derive(Default)]
pub struct Ways {
    /// As a function or a library.
    pub host: Option<Launch>,
    /// As a program. The first that answers the rules is used.
    pub programs: Vec<Launch>,
    /// The files that its build has read.
    pub inputs: Vec<PathBuf>,
}

impl Ways {
    /// For a bot that can be started in only one way.
    pub fn only(launch: Launch) -> Ways {
        match launch.is_hosted() {
            true => Ways { host: Some(launch), ..Ways::default() },
            false => Ways { programs: vec![launch], ..Ways::default() },
        }
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Language) -> bool {
        self.name == other.name
    }
}

impl Language {
    pub fn can_enter(&self, file: &Path) -> bool {
        let suffix = suffix(file);
        self.entries
            .iter()
            .any(|entry| *entry == suffix || entry.contains('.') && file.ends_with(entry))
    }

    /// Whether a file is code in this language.
    pub fn owns(&self, file: &Path) -> bool {
        self.can_enter(file) || self.others.contains(&suffix(file).as_str())
    }

    /// What each of some files has. If the language's tools are missing or fail, each counts as
    /// broken, and the cause is told when it is started.
    pub fn outlines(&self, files: &[PathBuf], spawner: &Spawner) -> anyhow::Result<Vec<Outline>> {
        let mut outlines = match (self.outline)(files, spawner) {
            Ok(outlines) => outlines,
            Err(stop) => stop.into_fault().map(|_| Vec::new())?,
        };
        outlines.resize_with(files.len(), Outline::broken);
        Ok(outlines)
    }
}
