//! From what was entered to the ways that may start it.

use std::path::{Path, PathBuf};

use ishitori_analysis::asking::{Fault, Stop};
use ishitori_analysis::plan::{Bot, BotSource};
use ishitori_analysis::text::shell_word;

use super::languages::{Ways, python};
use super::launch::{BotPaths, Launch, Spawner, binary, is_crate_name};
use super::protocol::library_host;

/// The ways to start a bot that is a library or a command.
pub fn of_built(bot: &Bot, spawner: &Spawner) -> Result<Ways, Stop> {
    match &bot.source {
        BotSource::Library(library) => {
            let path = existing_library(bot, library)?;
            if let Some(source) = binary::newer_source(&path) {
                spawner.owner.observer.warn(&format!(
                    "{} is older than its source {}\n\
                     help: build it again; or enter the source, which the referee builds",
                    path.display(),
                    source.display()
                ));
            }
            Ok(Ways::only(library_host::launch(&path, &bot.dir)?))
        }
        BotSource::Command(words) if python::is_script(words[0].as_ref()) => {
            let programs = python::programs(&bot.path(&words[0]), words, &bot.dir);
            Ok(Ways { programs, ..Ways::default() })
        }
        BotSource::Command(words) => {
            Ok(Ways::only(Launch::command(&words[0], &bot.dir).args(&words[1..])))
        }
        BotSource::Builtin(_) | BotSource::Source(_) => unreachable!("it is no library or command"),
    }
}

fn existing_library(bot: &Bot, library: &Path) -> Result<PathBuf, Fault> {
    let path = bot.library_path(library);
    if path.exists() {
        return Ok(path);
    }
    let name = shell_word(&library.to_string_lossy());
    let profile = if cfg!(debug_assertions) { "" } else { " --release" };
    let hint = match is_crate_name(library) {
        true => format!(
            "a bare name means a library beside the referee: build it with `cargo build{profile} \
             -p {name}` and use `cargo run{profile}`, or give the file's path"
        ),
        false => "build the library, or correct its path".into(),
    };
    Err(Fault::failure(format!("the library {} does not exist", path.display()), hint))
}
