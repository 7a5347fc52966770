//! All that reading a download needs to know about bots.

use std::path::{Path, PathBuf};

use ishitori_analysis::asking::Fault;
use ishitori_analysis::plan::{Bot, BotSource};

use crate::discovery::entry::{empty_folder, holds_candidate};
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

/// The files of a folder that are searched for its bot.
pub fn files_within(dir: &Path) -> Vec<PathBuf> {
    listing::files_within(dir)
}

/// The ending of a file's name, in lower case and without the dot.
pub fn suffix(file: &Path) -> String {
    listing::suffix(file)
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
pub fn bot_in(dir: &Path, function: Option<&str>) -> Result<Bot, Fault> {
    if lacks_entry(dir) {
        return Err(empty_folder(dir));
    }
    let mut bot = Bot::new("", BotSource::Source(".".into()), dir);
    bot.runs_in_copy = true;
    bot.ask_for(function);
    Ok(bot)
}
