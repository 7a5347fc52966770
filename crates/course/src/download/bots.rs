//! Finds bots and their files in unpacked submissions.

use std::path::{Path, PathBuf};

use anyhow::Result;
use ishitori_analysis::asking::{Fault, Stop};
use ishitori_analysis::course::EntryFile;
use ishitori_analysis::plan::{BotSource, BotSpec};
use ishitori_runner::resolve::NeedsRunning;
use ishitori_runner::resolve::locate_by_reading;
use ishitori_runner::resolve::{empty_folder, holds_candidate};
use ishitori_runner::spec::{BotPaths, is_library_file};
use ishitori_runner::{languages, listing};

/// Whether a file of this name is source code in a language that the referee runs.
pub fn is_source(name: &str) -> bool {
    languages::of(name.as_ref()).is_some()
}

/// Whether a file of this name can be a bot by itself.
pub fn can_be_bot(name: &str) -> bool {
    is_source(name) || is_library_file(name.as_ref())
}

/// The files that hold a bot's own code.
pub fn main_files(bot: &BotSpec) -> Vec<PathBuf> {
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
pub fn bot_in(dir: &Path) -> Result<BotSpec, Fault> {
    if !holds_candidate(dir) {
        return Err(empty_folder(dir));
    }
    Ok(BotSpec { runs_in_copy: true, ..BotSpec::new("", BotSource::Source(".".into()), dir) })
}

/// The file that a bot starts from, as far as that is known without building or running any.
pub fn entry_file(bot: &BotSpec) -> Result<EntryFile> {
    let BotSource::Source(path) = &bot.source else { return Ok(EntryFile::NotNeeded) };
    Ok(match locate_by_reading(bot, path) {
        Ok(source) => match &source.entry {
            Some(entry) => EntryFile::Known(source.name_of(entry)),
            None => EntryFile::NotNeeded,
        },
        Err(Stop::Halt(error)) if error.is::<NeedsRunning>() => EntryFile::Undecided,
        Err(stop) => EntryFile::Missing(stop.into_fault()?.detail),
    })
}
