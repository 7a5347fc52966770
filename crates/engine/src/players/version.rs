//! Noticing that a bot's code changes during a run.

use std::path::{Path, PathBuf};

use ishitori_analysis::plan::{Bot, BotSource};

use super::bot_paths::{BotPaths, is_library_file};
use super::own_files::is_code;
use super::source::Source;
use crate::os::files::{self, Stamp};

/// A bot's code, as it was at one time.
pub struct Version(Vec<(PathBuf, Option<Stamp>, Option<String>)>);

impl Version {
    pub fn of(bot: &Bot) -> Version {
        let source = match &bot.source {
            BotSource::Source(path) => Source::locate(bot, path).ok(),
            // Any other file that a command names may be one that it writes.
            _ => bot
                .named_files()
                .into_iter()
                .next()
                .filter(|file| is_code(file))
                .map(|file| Source::loose(&file)),
        };
        let state = |file: PathBuf| (file.clone(), Stamp::of(&file), files::hash(&[file]).ok());
        Version(source.iter().flat_map(Source::imported).map(state).collect())
    }

    pub fn changed_file(&self) -> Option<&Path> {
        let mut touched = self.0.iter().filter(|(file, stamp, _)| Stamp::of(file) != *stamp);
        touched
            .find(|(file, _, hash)| files::hash(std::slice::from_ref(file)).ok() != *hash)
            .map(|(file, ..)| file.as_path())
    }

    /// A library that was written over in place, which changes the processes that have loaded it.
    pub fn patched_library(&self) -> Option<&Path> {
        let (file, stamp, _) = self.0.first().filter(|(file, ..)| is_library_file(file))?;
        let (now, before) = (Stamp::of(file)?, stamp.as_ref()?);
        (now != *before && now.is_same_file(before)).then(|| self.changed_file())?
    }
}
