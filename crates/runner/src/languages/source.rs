//! A bot that is given as source.

use std::path::{Path, PathBuf};

use ishitori_analysis::plan::{BotSpec, ScriptKind};
use ishitori_analysis::sorting::Sort;

use crate::listing::has_slash;

/// Where a bot's code is, and what the user has declared about it. Paths are absolute.
#[derive(Clone)]
pub struct Source {
    /// The file that is loaded, run or built. A folder that has an adapter may have none.
    pub entry: Option<PathBuf>,
    pub adapter: Option<PathBuf>,
    /// The folder in which it runs.
    pub dir: PathBuf,
    /// The folder that belongs to this bot alone. `None` for a standalone file.
    pub root: Option<PathBuf>,
    /// The declared kind. Naming a function or an adapter also declares it.
    pub kind: Option<ScriptKind>,
    /// The folder that the user's path is relative to. A script run as a program starts here.
    pub command_dir: PathBuf,
    /// The path of the entry file, relative to `command_dir`.
    pub written: PathBuf,
}

impl Source {
    /// A standalone file, which has no folder of its own.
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

    /// Adds what the user has declared in `bot`. `written` is the entry's path from `bot.dir`.
    pub fn as_entered(self, bot: &BotSpec, written: PathBuf) -> Source {
        Source {
            adapter: bot.adapter.as_ref().and_then(|adapter| std::path::absolute(adapter).ok()),
            kind: bot.declared_kind(),
            command_dir: bot.dir.clone(),
            written: if has_slash(&written) { written } else { Path::new(".").join(written) },
            ..self
        }
    }

    /// The file that has the bot's function or its `main`.
    pub fn main_file(&self) -> &Path {
        self.adapter.as_deref().or(self.entry.as_deref()).unwrap_or(&self.dir)
    }

    /// The entry file and the adapter, where present.
    pub fn entered_files(&self) -> Vec<PathBuf> {
        self.entry.iter().chain(&self.adapter).cloned().collect()
    }

    /// What the bot may read in the sandbox: its whole folder or its single file, and its adapter.
    pub fn readable(&self) -> Vec<PathBuf> {
        let own = self.root.as_ref().or(self.entry.as_ref());
        own.into_iter().chain(&self.adapter).cloned().collect()
    }

    /// The folders that are stripped from file paths in messages, deepest first.
    pub fn own_folders(&self) -> Vec<PathBuf> {
        let of_adapter = self.adapter.as_deref().and_then(Path::parent);
        let own = self.root.as_deref().unwrap_or(&self.dir);
        let mut folders = Vec::from_iter(of_adapter.into_iter().chain([own]).map(PathBuf::from));
        folders.order_by_key(|folder| std::cmp::Reverse(folder.components().count()));
        folders
    }

    /// Whether a file is among those that the bot may read, after resolving symlinks.
    pub fn holds(&self, file: &Path) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        self.readable().iter().flat_map(|own| own.canonicalize()).any(|own| file.starts_with(own))
    }

    /// The name of one of the bot's files in messages: its path relative to the bot's folder.
    pub fn name_of(&self, file: &Path) -> String {
        let within = file.strip_prefix(self.root.as_ref().unwrap_or(&self.dir));
        within
            .ok()
            .or(file.file_name().map(Path::new))
            .unwrap_or(file)
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/")
    }
}
