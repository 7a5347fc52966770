//! Which files make up a bot, as its runs have shown.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ishitori_analysis::plan::BotSource;

use super::entrant::Entrant;
use super::launch::BotPaths;
use crate::listing::{file_name, files_within, is_litter, suffix};

/// The files of one entrant.
pub struct OwnFiles {
    entrant: Arc<Entrant>,
    /// Its entry and its adapter, or the files that its command names.
    pub entered: Vec<PathBuf>,
    /// Where the names of its files start.
    pub folder: PathBuf,
    /// The folders in which a file that it opens counts as its own.
    homes: Vec<PathBuf>,
}

impl OwnFiles {
    pub fn of(entrant: &Arc<Entrant>) -> OwnFiles {
        let bot = entrant.as_started();
        let entered = match (&bot.source, entrant.source()) {
            (BotSource::Source(_), Some(source)) => source.entered_files(),
            _ => bot.named_files(),
        };
        let first_parent = entered.first().and_then(|file| file.parent());
        let folder = entrant.source().map(|source| source.dir.as_path()).or(first_parent);
        let folder = real(folder.unwrap_or(&bot.path(".")));
        let mut homes = vec![folder.clone()];
        homes.extend(entrant.source().and_then(|source| source.root.as_deref()).map(real));
        // A command also reads from the folder in which it runs, unless that is the whole system.
        if !matches!(bot.source, BotSource::Source(_)) {
            homes.push(real(&bot.path(".")));
        }
        homes.retain(|home| home.parent().is_some());
        OwnFiles { entrant: entrant.clone(), entered, folder, homes }
    }

    pub fn entrant(&self) -> &Entrant {
        &self.entrant
    }

    /// By name, the files that its command names now, each with the index of its word. One that
    /// the command writes may not exist at first.
    pub fn named_by_command(&self) -> BTreeMap<String, (usize, PathBuf)> {
        let bot = self.entrant.as_started();
        let BotSource::Command(words) = &bot.source else { return BTreeMap::new() };
        let existing = bot.named_files();
        let mut named = BTreeMap::new();
        for (index, file) in words.iter().map(|word| bot.path(word)).enumerate() {
            if existing.contains(&file) {
                let mut name = file_name(&file);
                while named.contains_key(&name) {
                    name.push('+');
                }
                named.insert(name, (index, file));
            }
        }
        named
    }

    /// By name, the other files that it is known to use once it has started.
    pub fn at_start(&self) -> BTreeMap<String, PathBuf> {
        let mut files = self.entrant.code_in_use();
        // Where opening cannot be seen, it may read any file of a folder that is its own.
        if !self.entrant.is_watched() {
            let root = self.entrant.source().and_then(|source| source.root.as_deref());
            files.extend(root.map(files_within).unwrap_or_default());
        }
        let mut named = self.by_name(files);
        named.extend(self.newly_opened());
        named
    }

    /// By name, the files that it has opened for reading since the last call.
    pub fn newly_opened(&self) -> BTreeMap<String, PathBuf> {
        let opened = self.entrant.opened.iter().flat_map(|opened| opened.take_new());
        self.by_name(opened.map(source_of_cache).filter(|file| self.is_own(file)).collect())
    }

    fn by_name(&self, files: BTreeSet<PathBuf>) -> BTreeMap<String, PathBuf> {
        let entered: Vec<PathBuf> = self.entered.iter().map(|file| real(file)).collect();
        let named = |file: PathBuf| {
            let name = pathdiff::diff_paths(&file, &self.folder).unwrap_or(file.clone());
            (name.to_string_lossy().into_owned(), file)
        };
        files
            .iter()
            .map(|file| real(file))
            .filter(|file| !entered.contains(file))
            .map(named)
            .collect()
    }

    /// Whether a file lies in one of its homes, and outside what tools keep there.
    fn is_own(&self, file: &Path) -> bool {
        let is_authors = |home: &PathBuf| {
            let mut folders_within = file.ancestors().skip(1).take_while(|folder| folder != home);
            file.starts_with(home) && !folders_within.any(is_litter)
        };
        let is_referee = std::env::current_exe().is_ok_and(|referee| referee == file);
        !is_referee && self.homes.iter().any(is_authors)
    }
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into())
}

/// Python reads `__pycache__/name.cpython-313.pyc` in place of `name.py`.
fn source_of_cache(file: PathBuf) -> PathBuf {
    match file.parent().filter(|folder| folder.ends_with("__pycache__") && suffix(&file) == "pyc") {
        Some(cache) => {
            let name = file_name(&file);
            cache.with_file_name(format!("{}.py", name.split('.').next().unwrap_or("")))
        }
        None => file,
    }
}
