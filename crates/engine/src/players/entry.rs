//! Which file of a folder is its bot.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ishitori_analysis::asking::Fault;
use ishitori_analysis::text::{list_some, quoted};

use super::binary;
use super::bot_paths::is_library_file;
use super::languages::{self, Language};
use super::source::{DEEPEST, Source, WHAT_COUNTS, entries, files_within, suffix, text_of};
use crate::os::files;
use crate::players::languages::cargo;

/// Why a folder has no entry.
pub(super) fn empty_folder(dir: &Path) -> Fault {
    let names: Vec<String> = files_within(dir)
        .iter()
        .map(|file| quoted(&file.file_name().unwrap_or_default().to_string_lossy()))
        .collect();
    let detail = match names.len() {
        0 => "its folder is empty".into(),
        _ => format!("its folder holds no bot, only {}", list_some(names.iter(), 8, "and")),
    };
    let is_packed = |file: &PathBuf| {
        ["rar", "7z", "tar", "gz", "tgz", "xz", "zip"].contains(&suffix(file).as_str())
    };
    let hint = if files_within(dir).iter().any(is_packed) {
        "hand in the files themselves, or a zip of them; no other archive is opened"
    } else {
        WHAT_COUNTS
    };
    Fault::failure(detail, hint)
}

/// The entry of a folder, if it has any candidate. It is a fault to have several.
pub fn entry_of(dir: &Path, function: Option<&str>) -> Result<Option<PathBuf>, Fault> {
    match &candidates(dir, function, DEEPEST)[..] {
        [] => Ok(None),
        [only] => Ok(Some(only.clone())),
        several => {
            let names = several
                .iter()
                .map(|file| quoted(&file.strip_prefix(dir).unwrap_or(file).to_string_lossy()));
            Err(Fault::failure(
                format!(
                    "its folder holds several files that could be the bot: {}",
                    list_some(names, 8, "and")
                ),
                "give the one that plays the name `bot`, as in bot.py, or remove the others",
            ))
        }
    }
}

fn candidates(dir: &Path, function: Option<&str>, depth: usize) -> Vec<PathBuf> {
    if let Some(usual) =
        ["bot.py", cargo::MANIFEST].iter().map(|name| dir.join(name)).find(|file| file.is_file())
    {
        return vec![usual];
    }
    let (folders, mut found): (Vec<_>, Vec<_>) =
        entries(dir, |_| true).into_iter().partition(|path| path.is_dir());
    let is_source = |file: &Path| languages::of(file).is_some();
    // Archives and shared drives set the execute bit on anything.
    let is_built = |file: &Path| {
        let start = files::start_of(file, 4).unwrap_or_default();
        is_library_file(file)
            || binary::is_program(file) && (start.starts_with(b"#!") || start == b"\x7fELF")
    };
    found.retain(|file| file.is_file() && (is_source(file) || is_built(file)));
    let is_named = |file: &Path, name| binary::bare_name(file).eq_ignore_ascii_case(name);
    let plays = |file: &Path| {
        languages::of(file).is_some_and(|language| language.is_bot(&text_of(file), function))
    };
    if !found.iter().any(|file| is_named(file, "bot") || is_named(file, "main") || plays(file))
        && depth > 0
    {
        let below = folders.iter().filter(|folder| !folder.is_symlink());
        found.extend(below.flat_map(|folder| candidates(folder, function, depth - 1)));
    }
    let imported: BTreeSet<PathBuf> = found
        .iter()
        .take(100)
        .flat_map(|file| Source::loose(file).imported().split_off(1))
        .collect();
    // Each test narrows the candidates, unless none passes it.
    let tests: [&dyn Fn(&Path) -> bool; 6] = [
        &|file| function.is_some() && plays(file),
        &|file| is_named(file, "bot"),
        &|file| is_named(file, "main"),
        &plays,
        &is_source,
        &|file| !imported.contains(file),
    ];
    let implementers = found.iter().filter(|file| implements(file, function));
    let implementers: Vec<PathBuf> = implementers.cloned().collect();
    for test in tests {
        if found.iter().any(|file| test(file)) {
            found.retain(|file| test(file));
        }
    }
    match (&found[..], &implementers[..]) {
        ([chosen], [other]) if !is_named(chosen, "bot") && only_uses(chosen, other, function) => {
            implementers
        }
        _ => found,
    }
}

fn implements(file: &Path, function: Option<&str>) -> bool {
    languages::of(file).is_some_and(|language| language.implements(&text_of(file), function))
}

/// Whether a file is a game for people or a test, around the one beside it that has the function.
fn only_uses(file: &Path, other: &Path, function: Option<&str>) -> bool {
    let is_program = |language: &Language| language.is_program(&Source::loose(file).text());
    file.parent() == other.parent()
        && languages::of(file).is_some_and(|language| function.is_some() || !is_program(language))
}
