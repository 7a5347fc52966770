//! All that reading a download needs to know about bots.

use std::path::{Path, PathBuf};

use ishitori_analysis::asking::{Fault, Stop};
use ishitori_analysis::plan::{Bot, BotSource};

use crate::discovery::entry::{empty_folder, holds_candidate};
use crate::discovery::locate::locate_by_reading;
use crate::listing;
use crate::players::languages;
use crate::players::launch::{BotPaths, is_library_file};

/// Whether a file of this name is source code in a language that the referee runs.
pub fn is_source(name: &str) -> bool {
    languages::of(name.as_ref()).is_some()
}

/// Whether a file of this name can be a bot by itself.
pub fn can_be_bot(name: &str) -> bool {
    is_source(name) || is_library_file(name.as_ref())
}

/// Whether nothing in the folder could be its bot.
pub fn lacks_entry(dir: &Path) -> bool {
    !holds_candidate(dir)
}

/// The files that hold a bot's own code.
pub fn main_files(bot: &Bot) -> Vec<PathBuf> {
    match &bot.source {
        BotSource::Source(path) if bot.path(path).is_dir() => {
            let mut files = listing::files_within(&bot.path(path));
            files.retain(|file| languages::is_code(file));
            files
        }
        BotSource::Source(path) => vec![bot.path(path)],
        _ => bot.named_files(),
    }
}

/// The bot in a submission's folder, or why there is none.
pub fn bot_in(dir: &Path) -> Result<Bot, Fault> {
    if lacks_entry(dir) {
        return Err(empty_folder(dir));
    }
    Ok(Bot { runs_in_copy: true, ..Bot::new("", BotSource::Source(".".into()), dir) })
}

/// The file that a source starts from, as a path from its folder. No file is run to find it.
pub fn entry_file(bot: &Bot) -> Result<Option<String>, Stop> {
    let BotSource::Source(path) = &bot.source else { return Ok(None) };
    let source = locate_by_reading(bot, path)?;
    Ok(source.entry.as_ref().map(|entry| source.name_of(entry)))
}
