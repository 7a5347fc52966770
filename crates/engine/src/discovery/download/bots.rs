//! All that reading a download needs to know about bots.

use std::path::{Path, PathBuf};

use ishitori_analysis::asking::Fault;
use ishitori_analysis::plan::{Bot, BotSource};

use crate::players::own_files::OwnFiles;
use crate::players::source::{self, Source};
use crate::players::{entry, is_library_file, languages};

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
    matches!(entry::entry_of(dir, None), Ok(None))
}

/// The files of a folder that are searched for its bot.
pub fn files_within(dir: &Path) -> Vec<PathBuf> {
    source::files_within(dir)
}

/// The ending of a file's name, in lower case and without the dot.
pub fn suffix(file: &Path) -> String {
    source::suffix(file)
}

/// The files that hold a bot's own code.
pub fn main_files(bot: &Bot) -> Vec<PathBuf> {
    OwnFiles::of(bot).main
}

/// The bot in a submission's folder, or why there is none.
pub fn bot_in(dir: &Path, function: Option<&str>) -> Result<Bot, Fault> {
    with_function(Bot::new("", BotSource::Source(".".into()), dir), function)
}

/// Asks for the assignment's function, unless the submission is a bot in the usual way. It is a
/// fault for a folder to have no entry.
pub fn with_function(bot: Bot, function: Option<&str>) -> Result<Bot, Fault> {
    let (BotSource::Source(path), None) = (&bot.source, &bot.function) else { return Ok(bot) };
    let asked = Bot { function: function.map(String::from), ..bot.clone() };
    let source = Source::locate(&asked, path)?;
    let text = source.text();
    let is_asked = source.language.is_some_and(|language| {
        language.takes_functions()
            && (language.defines(&text, function) || !language.is_bot(&text, None))
    });
    Ok(if is_asked { asked } else { bot })
}
