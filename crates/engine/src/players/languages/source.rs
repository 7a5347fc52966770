//! A bot that is given as source.

use std::path::{Path, PathBuf};

use ishitori_analysis::plan::{Bot, ScriptKind};

use crate::listing::has_slash;

/// Where a bot's code is, and what its user has said of it. Paths are absolute.
#[derive(Clone)]
pub struct Source {
    /// The file that is loaded, run or built. A folder that has an adapter may have none.
    pub entry: Option<PathBuf>,
    pub adapter: Option<PathBuf>,
    /// The folder in which it runs.
    pub dir: PathBuf,
    /// The folder that is the bot's alone. A loose file has none.
    pub root: Option<PathBuf>,
    /// What it has been declared to be, also by naming a function or an adapter.
    pub kind: Option<ScriptKind>,
    /// The folder in which it runs if a record would list it as a command.
    pub command_dir: PathBuf,
    /// The entry as such a command would name it.
    pub written: PathBuf,
}

impl Source {
    /// A file that is looked at by itself.
    pub fn loose(entry: &Path) -> Source {
        let dir = entry.parent().unwrap_or(entry);
        Source {
            entry: Some(entry.into()),
            adapter: None,
            dir: dir.into(),
            root: None,
            kind: None,
            command_dir: dir.into(),
            written: entry.into(),
        }
    }

    /// Adds what a bot's user has said of it. `written` is its entry, as a path from its `dir`.
    pub fn as_entered(self, bot: &Bot, written: PathBuf) -> Source {
        let names_function = bot.function.is_some() && !bot.function_is_optional;
        let is_function = names_function || bot.adapter.is_some();
        Source {
            adapter: bot.adapter.as_ref().and_then(|adapter| std::path::absolute(adapter).ok()),
            kind: is_function.then_some(ScriptKind::Function).or(bot.kind),
            command_dir: bot.dir.clone(),
            written: if has_slash(&written) { written } else { Path::new(".").join(written) },
            ..self
        }
    }

    /// The file that has the bot's function or its `main`.
    pub fn main_file(&self) -> &Path {
        self.adapter.as_deref().or(self.entry.as_deref()).unwrap_or(&self.dir)
    }

    /// Its entry and its adapter.
    pub fn entered_files(&self) -> Vec<PathBuf> {
        self.entry.iter().chain(&self.adapter).cloned().collect()
    }

    /// What it may read in the sandbox. A folder opens all of itself, and a file nothing else.
    pub fn readable(&self) -> Vec<PathBuf> {
        let own = self.root.as_ref().or(self.entry.as_ref());
        own.into_iter().chain(&self.adapter).cloned().collect()
    }

    /// Whether a file lies within what was entered, wherever its links lead.
    pub fn holds(&self, file: &Path) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        self.readable().iter().flat_map(|own| own.canonicalize()).any(|own| file.starts_with(own))
    }

    /// How to name one of its files to its author.
    pub fn name_of(&self, file: &Path) -> String {
        let within = file.strip_prefix(self.root.as_ref().unwrap_or(&self.dir));
        within
            .ok()
            .or(file.file_name().map(Path::new))
            .unwrap_or(file)
            .to_string_lossy()
            .into_owned()
    }
}
