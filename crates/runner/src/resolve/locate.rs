//! Finds the files of a bot, given the path of its source.

use std::path::{Path, PathBuf};

use anyhow::Result;
use ishitori_analysis::asking::{FailureCause, Fault, Stop};
use ishitori_analysis::plan::BotSpec;
use ishitori_analysis::text::{list_some, quoted};
use ishitori_strategies::Builtin;

use super::entry::{Search, declared_entry, empty_folder};
use super::inspector::Inspector;
use crate::languages::{self, Adapters, Language, Outline, Source, cargo};
use crate::listing::{file_name, files_within};
use crate::spec::BotPaths;
use crate::spec::bare_function_name;

/// The source that a bot has at `path`. A fault says why there is none.
pub fn locate(bot: &BotSpec, path: &Path) -> Result<Source, Stop> {
    locate_with(bot, path, true)
}

/// Like `locate`, but builds and runs no file. Halts with `NeedsRunning` if it would have to.
pub fn locate_by_reading(bot: &BotSpec, path: &Path) -> Result<Source, Stop> {
    locate_with(bot, path, false)
}

fn locate_with(bot: &BotSpec, path: &Path, may_run: bool) -> Result<Source, Stop> {
    let given = bot.path(path);
    let adapter = bot
        .adapter
        .as_deref()
        .map(|file| Ok::<_, Fault>((file, adapter_language(file)?)))
        .transpose()?;
    let source = if given.is_dir() {
        let mut inspector = Inspector::new(&given, bot.sandbox.as_deref()).map_err(Stop::Halt)?;
        (inspector.spawner.user, inspector.may_run) = (bot.user, may_run);
        in_folder(bot, &given, adapter, &inspector)?
    } else if given.is_file() {
        let root = given.parent().filter(|_| given.ends_with(cargo::MANIFEST));
        Source { root: root.map(Path::to_owned), ..Source::loose(&given) }
    } else {
        let detail = format!("the file {} does not exist", given.display());
        let hint = match path.to_str().and_then(Builtin::named) {
            Some(bot) => format!("for the built-in bot, write `builtin = \"{}\"`", bot.name()),
            None => "correct its path".into(),
        };
        return Err(Fault::failure(detail, hint).into());
    };
    let mut written = path.to_owned();
    if let Some(entry) = &source.entry {
        require_fit(bot, entry, adapter.map(|(_, language)| language))?;
        written.extend(entry.strip_prefix(&given).into_iter().flatten());
    }
    Ok(source.as_entered(bot, written))
}

fn adapter_language(adapter: &Path) -> Result<&'static Language, Fault> {
    let language =
        languages::of(adapter).filter(|language| language.adapters != Adapters::NotSupported);
    match language {
        _ if !adapter.is_file() => Err(Fault::failure(
            format!("the adapter {} does not exist", adapter.display()),
            "correct its path; `referee new adapter PROGRAM` writes one",
        )),
        Some(language) => Ok(language),
        None => Err(Fault::failure(
            format!("{} can be no adapter", file_name(adapter)),
            "write it in Python, JavaScript, Java, C or C++, as its program is",
        )),
    }
}

/// Rejects an adapter or a named function that the entry file's language does not support.
fn require_fit(bot: &BotSpec, entry: &Path, adapter: Option<&Language>) -> Result<(), Fault> {
    let language = languages::of(entry);
    if let Some(adapter) = adapter.filter(|adapter| Some(*adapter) != language) {
        return Err(other_language(adapter, entry));
    }
    let names_function = bot.function.is_some() && !bot.function_is_optional;
    match language.filter(|language| names_function && !language.takes_named_function) {
        Some(language) => Err(Fault::failure(
            format!("no function can be named in {}", language.name),
            "define `ishitori_choose`, as `referee new c` shows; or call the function from an \
             adapter, which `referee new adapter` writes",
        )
        .but_for_student("hand it in as Python, JavaScript or Java")),
        None => Ok(()),
    }
}

fn other_language(adapter: &Language, program: &Path) -> Fault {
    let language = languages::of(program)
        .map_or("built already".into(), |language| format!("in {}", language.name));
    Fault::failure(
        format!("its adapter is in {}, and {} is {language}", adapter.name, file_name(program)),
        "an adapter is in the language of its program's source; `referee new adapter PROGRAM` writes one",
    ).but_for_student(format!("hand in its source, in {}", adapter.name))
}

fn in_folder(
    bot: &BotSpec,
    root: &Path,
    adapter: Option<(&Path, &'static Language)>,
    inspector: &Inspector,
) -> Result<Source, Stop> {
    let search = Search {
        root,
        function: bot.function.as_deref().map(bare_function_name),
        may_be_usual: bot.function.is_none() || bot.function_is_optional,
        adapter,
        inspector,
    };
    let candidates = match (&bot.entry, adapter) {
        (Some(path), _) => vec![declared_entry(root, path)?],
        (_, Some((_, language))) if language.adapters == Adapters::AreBuiltTogether => search.all(),
        _ => search.likeliest()?,
    };
    let source = match (&candidates[..], adapter) {
        ([], Some((_, language))) => {
            let other = files_within(root)
                .into_iter()
                .find(|file| languages::of(file).is_some_and(|other| other != language));
            return Err(other
                .map_or_else(|| empty_folder(root), |file| other_language(language, &file))
                .into());
        }
        ([], None) => return Err(empty_folder(root).into()),
        ([entry], _) => Source::loose(entry),
        (several, Some(_)) => {
            Source { entry: None, dir: common_folder(several), ..Source::loose(root) }
        }
        (several, None) => return Err(too_many(root, several).into()),
    };
    Ok(Source { root: Some(root.into()), ..source })
}

/// The deepest common ancestor folder of `files`.
fn common_folder(files: &[PathBuf]) -> PathBuf {
    let holds_all = |folder: &&Path| files.iter().all(|file| file.starts_with(folder));
    files[0].ancestors().skip(1).find(holds_all).unwrap_or(Path::new("/")).into()
}

fn too_many(root: &Path, files: &[PathBuf]) -> Fault {
    let names =
        files.iter().map(|file| quoted(&file.strip_prefix(root).unwrap_or(file).to_string_lossy()));
    Fault::failure(
        format!(
            "its folder holds several files that could be the bot: {}",
            list_some(names, 8, "and")
        ),
        "give the one that plays the name `bot`, as in bot.py, or remove the others",
    )
    .caused_by(FailureCause::UnclearEntry)
}

/// Outlines `program` if it is a file, or every source file in it if it is a folder.
pub fn outline_all(program: &Path, sandbox: Option<&[PathBuf]>) -> Result<Vec<(PathBuf, Outline)>> {
    let program = std::path::absolute(program)?;
    let mut files = if program.is_dir() { files_within(&program) } else { vec![program.clone()] };
    files.retain(|file| languages::of(file).is_some());
    let candidates = Inspector::new(&program, sandbox)?.candidates(files)?;
    Ok(candidates.into_iter().map(|each| (each.file, each.outline)).collect())
}
