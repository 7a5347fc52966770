//! The ways to start a bot's process.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ishitori_analysis::asking::{Fault, Stop};
use ishitori_analysis::plan::{Bot, BotSource, Word};
use ishitori_analysis::text::shell_word;

use super::bot_paths::BotPaths;
use super::launcher::Launcher;
use super::source::Source;
use super::{binary, host, languages};
use crate::os::files;
use crate::players::languages::python;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LaunchKind {
    /// It speaks the line protocol.
    Program,
    /// It may speak it, or be a game for people.
    Probe,
    /// It is a host, and takes its three descriptors as further arguments.
    Hosted,
}

#[derive(Clone)]
pub struct Launch {
    pub kind: LaunchKind,
    /// The program and its arguments. No shell is involved.
    pub words: Vec<Word>,
    pub dir: PathBuf,
    pub env: Vec<(OsString, OsString)>,
    /// Of a bot's launches, the one whose failure is reported.
    pub likeliest: bool,
    /// A hint that is better than the usual ones, should it not answer the rules.
    pub if_no_answer: Option<String>,
    /// Whether a record lists it as a `command`.
    pub is_command: bool,
    /// Whether it runs from the cache, and so stays as it is when its sources change.
    pub is_built: bool,
    /// What it must read beside its runtime and the bot's own files.
    pub readable: Vec<PathBuf>,
    /// For a build, the folder that it writes to.
    pub build_folder: Option<PathBuf>,
}

impl Launch {
    pub fn new(kind: LaunchKind, words: impl IntoIterator<Item = Word>, dir: &Path) -> Launch {
        let (words, dir) = (words.into_iter().collect(), dir.into());
        Launch {
            kind,
            words,
            dir,
            env: Vec::new(),
            likeliest: true,
            if_no_answer: None,
            is_command: false,
            is_built: false,
            readable: Vec::new(),
            build_folder: None,
        }
    }

    /// A program as the user has written it.
    pub fn command(words: impl IntoIterator<Item = Word>, bot: &Bot) -> Launch {
        Launch { is_command: true, ..Launch::new(LaunchKind::Program, words, &bot.dir.0) }
    }

    pub fn library(path: &Path, dir: &Path) -> Result<Launch, Stop> {
        binary::refuse_foreign(path)?;
        let words = [files::own_program()?.into(), host::SUBCOMMAND.into(), path.into()];
        Ok(Launch::new(LaunchKind::Hosted, words, dir).reading([files::own_program()?]))
    }

    pub fn reading(mut self, paths: impl IntoIterator<Item = PathBuf>) -> Launch {
        self.readable.extend(paths);
        self
    }

    /// Marks it as running the results of some builds.
    pub fn built_in(self, folders: impl IntoIterator<Item = PathBuf>) -> Launch {
        Launch { is_built: true, ..self.reading(folders) }
    }

    pub fn with_env(mut self, key: &str, value: impl Into<OsString>) -> Launch {
        self.env.push((key.into(), value.into()));
        self
    }
}

/// The ways that may start a bot, in the order in which to try them. It is built first, if need be.
pub fn prepare(launcher: &Arc<Launcher>) -> Result<Vec<Launch>, Stop> {
    let bot = &launcher.bot;
    match &bot.source {
        BotSource::Builtin(_) => unreachable!("built-ins have no process"),
        BotSource::Library(library) => {
            let path = existing_library(bot, library)?;
            if let Some(source) = binary::newer_source(&path) {
                launcher.context.observer.warn(&format!(
                    "{} is older than its source {}\n\
                     help: build it again; or enter the source, which the referee builds",
                    path.display(),
                    source.display()
                ));
            }
            Ok(vec![Launch::library(&path, &bot.dir.0)?])
        }
        BotSource::Command(words) if python::is_script(&words[0].0) => {
            Ok(python::programs(bot, words, None))
        }
        BotSource::Command(words) => Ok(vec![Launch::command(words.clone(), bot)]),
        BotSource::Source(path) => languages::launches(&Source::locate(bot, path)?, launcher),
    }
}

fn existing_library(bot: &Bot, library: &Word) -> Result<PathBuf, Fault> {
    let path = bot.library_path(library);
    if path.exists() {
        return Ok(path);
    }
    let name = shell_word(&library.text());
    let profile = if cfg!(debug_assertions) { "" } else { " --release" };
    let hint = match library.is_crate_name() {
        true => format!(
            "a bare name means a library beside the referee: build it with `cargo build{profile} \
             -p {name}` and use `cargo run{profile}`, or give the file's path"
        ),
        false => "build the library, or correct its path".into(),
    };
    Err(Fault::failure(format!("the library {} does not exist", path.display()), hint))
}
