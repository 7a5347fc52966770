//! The launch of a bot that needs no build: a library or a command.

use std::path::{Path, PathBuf};

use ishitori_analysis::asking::{Fault, Stop};
use ishitori_analysis::plan::{BotSource, BotSpec};
use ishitori_analysis::progress::Observer;
use ishitori_analysis::text::shell_word;

use crate::languages::python;
use crate::launch::{Launch, binary};
use crate::spec::{BotPaths, is_crate_name};
use crate::transport::library_host;

/// The launch of a library or a command. `None` for a built-in or a source.
pub fn launch(bot: &BotSpec, observer: &dyn Observer) -> Option<Result<Launch, Stop>> {
    match &bot.source {
        BotSource::Library(library) => Some(of_library(bot, library, observer)),
        BotSource::Command(words) if python::is_script(words[0].as_ref()) => {
            let interpreter = python::interpreter_of(&bot.path(&words[0]));
            Some(Ok(Launch::program(interpreter, &bot.dir).args(words)))
        }
        BotSource::Command(words) => {
            // Substitute the local Python for `python3`, so that a Linux command runs on Windows.
            let python =
                (words[0] == python::USUAL).then(python::usual_interpreter).and_then(Result::ok);
            Some(Ok(
                Launch::program(python.unwrap_or((&words[0]).into()), &bot.dir).args(&words[1..])
            ))
        }
        BotSource::Builtin(_) | BotSource::Source(_) => None,
    }
}

fn of_library(bot: &BotSpec, library: &Path, observer: &dyn Observer) -> Result<Launch, Stop> {
    let path = existing_library(bot, library)?;
    if let Some(source) = binary::newer_source(&path) {
        observer.warn(&format!(
            "{} is older than its source {}\n\
             help: build it again; or enter the source, which the referee builds",
            path.display(),
            source.display()
        ));
    }
    library_host::launch(&path, &bot.dir)
}

fn existing_library(bot: &BotSpec, library: &Path) -> Result<PathBuf, Fault> {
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
