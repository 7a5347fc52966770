//! What the languages share in starting their runtimes and compilers.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use ishitori_analysis::asking::{FailureCause, Fault, Stop};

use super::cache::{BuildKey, Built};
use super::language::Launches;
use super::source::Source;
use crate::launch::{Launch, Spawner};
use crate::listing::text_of;
use crate::spec::library_file;
use crate::sys::files;
use crate::transport::library_host;

/// The time limit for a tool that outlines files.
pub const OUTLINE_TIME: Duration = Duration::from_secs(60);

/// The arguments of a script's host: the entry file, root folder and adapter, each empty if absent.
pub fn places(source: &Source) -> [PathBuf; 3] {
    [&source.entry, &source.root, &source.adapter].map(|path| path.clone().unwrap_or_default())
}

/// Finds the first of `names` on the PATH, or returns a fault that says how to install the tool.
pub fn find_tool(names: &[&str], what: &str, how_to_install: &str) -> Result<PathBuf, Fault> {
    let found = names.iter().flat_map(|name| files::on_path(name.as_ref())).next();
    found.ok_or_else(|| missing_tool(names[0], what, how_to_install))
}

pub fn missing_tool(name: &str, what: &str, how_to_install: &str) -> Fault {
    Fault::failure(
        format!("it needs {what}, and `{name}` was not found on the PATH"),
        format!("install {what}: {how_to_install}"),
    )
    .but_for_student("tell your teacher, or use a language that the course has set up")
    .caused_by(FailureCause::Machine)
}

/// The launch of a standalone script that is executable and has a `#!` line.
pub fn shebang_launch(source: &Source) -> Option<Launch> {
    let script =
        source.entry.as_ref().filter(|_| source.root.is_none() && source.adapter.is_none())?;
    let runs = files::start_of(script, 2)? == b"#!" && files::is_executable(script);
    runs.then(|| Launch::program(&source.written, &source.command_dir))
}

/// The cache key for building `source` with `tool`. It covers the entry file and the adapter, and
/// in the sandbox the bot's whole folder.
pub fn build_key(tool: &Path, source: &Source, spawner: &Spawner) -> BuildKey {
    let entered = source.entered_files();
    let key = entered.iter().fold(BuildKey::new(tool), |key, file| key.with_file(file));
    match &source.root {
        Some(root) if spawner.is_confined() => key.with_all_within(root),
        _ => key,
    }
}

/// The file names of a build's result: a program or a library.
pub static PROGRAM_FILE: LazyLock<String> =
    LazyLock::new(|| format!("bot{}", std::env::consts::EXE_SUFFIX));
pub static LIBRARY_FILE: LazyLock<String> = LazyLock::new(|| library_file("bot"));

/// The launch of a built library or program, with `dir` as its working directory.
pub fn start_built(Built { folder, inputs }: Built, dir: &Path) -> Result<Launches, Stop> {
    let library = folder.join(&*LIBRARY_FILE);
    let launch = match library.exists() {
        true => library_host::launch(&library, dir)?,
        false => Launch::program(folder.join(&*PROGRAM_FILE), dir),
    };
    Ok(Launches { inputs, ..Launches::from(launch.built_in(&folder)) })
}

/// The files that a compiler has read, from its Makefile-style dependency (`.d`) file. Relative
/// paths are resolved against `dir`.
pub fn dependencies_in(list: &Path, dir: &Path) -> Vec<PathBuf> {
    prerequisites(&text_of(list)).iter().map(|file| dir.join(file).components().collect()).collect()
}

fn prerequisites(text: &str) -> Vec<String> {
    let joined = text.replace('\r', "").replace("\\\n", " ");
    let rule = joined.lines().next().unwrap_or("");
    let Some((_target, files)) = rule.split_once(": ") else { return Vec::new() };
    // No path holds a zero byte, so one can stand for an escaped space.
    let files = files.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    files.split(' ').filter(|file| !file.is_empty()).map(|file| file.replace('\0', " ")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_continued_lines_are_read() {
        let rule = "0.o: bot.c my\\ dir/it's.h \\\n a\\#$$.h\nother: x\n";
        assert_eq!(prerequisites(rule), ["bot.c", "my dir/it's.h", "a#$.h"]);
    }
}
