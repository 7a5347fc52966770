//! What the referee needs to know of a language.

use std::path::{Path, PathBuf};

use ishitori_analysis::asking::{FailureCause, Stop};

use super::outline::Outline;
use super::source::Source;
use crate::launch::{Launch, Spawner};
use crate::listing::suffix;

pub struct Language {
    pub name: &'static str,
    /// The suffixes, or whole names, of files that can be a bot's entry file.
    pub(super) entries: &'static [&'static str],
    /// The suffixes of the language's other source files, such as headers.
    pub(super) others: &'static [&'static str],
    /// The default names of a bot's function.
    pub usual_functions: &'static [&'static str],
    /// Whether the user can name a different function to call.
    pub takes_named_function: bool,
    pub adapters: Adapters,
    /// Builds a source if necessary, and returns the ways to start it.
    pub(super) launches: fn(&Source, &Spawner) -> Result<Launches, Stop>,
    /// Outlines each file, using the language's own tools.
    pub(super) outline: fn(&[PathBuf], &Spawner) -> Result<Vec<Outline>, Stop>,
}

/// How an adapter reaches its program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Adapters {
    /// The adapter imports the entry file of the program's folder as a module.
    ImportEntry,
    /// The adapter is built together with whichever of the program's files it uses.
    AreBuiltTogether,
    NotSupported,
}

/// How a bot may be started.
pub struct Launches {
    pub usual: Launch,
    /// How to run a script as a program. Its `usual` launch hosts it as a function.
    pub as_program: Option<Launch>,
    /// The files that its build has read.
    pub inputs: Vec<PathBuf>,
}

impl From<Launch> for Launches {
    fn from(usual: Launch) -> Launches {
        Launches { usual, as_program: None, inputs: Vec::new() }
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

    /// Outlines each file. If the language's tools fail, every file counts as broken, and the cause
    /// is reported when the bot is started.
    pub fn outlines(&self, files: &[PathBuf], spawner: &Spawner) -> anyhow::Result<Vec<Outline>> {
        let (mut outlines, fault) = match (self.outline)(files, spawner) {
            Ok(outlines) => (outlines, None),
            Err(stop) => (Vec::new(), Some(stop.into_fault()?)),
        };
        let missing_tool = fault.filter(|fault| fault.cause == Some(FailureCause::Machine));
        outlines.resize(files.len(), Outline { missing_tool, ..Outline::broken() });
        Ok(outlines)
    }
}
