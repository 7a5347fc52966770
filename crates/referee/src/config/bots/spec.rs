//! Parses the text that names a bot: a built-in, a source, a library or a command.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use ishitori_analysis::calls::{BadFunction, FunctionName};
use ishitori_analysis::plan::{BotSource, BotSpec, ScriptKind};
use ishitori_analysis::text::{quoted, suggest};
use ishitori_runner::languages::{self, cargo, python};
use ishitori_runner::listing::{entries, file_name, has_slash};
use ishitori_runner::resolve::holds_candidate;
use ishitori_runner::spec::{BotPaths, bare_function_name, is_crate_name, is_library_file};
use ishitori_runner::sys::conventions;
use ishitori_runner::sys::files::{is_executable, on_path};
use ishitori_strategies::Builtin;
use unicode_normalization::UnicodeNormalization;

use crate::config::input::file::BACKSLASH_HELP;
use crate::config::input::problem::Problem;
use crate::config::input::values;

/// A bot under its default name, with paths relative to `dir`.
pub fn bot(source: BotSource, dir: &Path) -> BotSpec {
    BotSpec::new(default_name(&source, dir), source, dir)
}

/// Reads the BOT of the command line.
pub fn parse(text: &str, dir: &Path) -> Result<BotSpec, Problem> {
    // The parameters may be written with types, which have colons too.
    let name_end = text.rfind('(').filter(|_| text.ends_with(')')).unwrap_or(text.len());
    match text[..name_end].rfind(':').map(|colon| (&text[..colon], &text[colon + 1..])) {
        Some((file, function))
            if !dir.join(text).exists()
                && is_function(function)
                && on_disk(file, dir).is_some() =>
        {
            source(file, Some(function), dir)
        }
        Some((file, function))
            if is_function(function)
                && languages::of(file.as_ref()).is_some()
                && is_one_path(file) =>
        {
            source(file, Some(function), dir)
        }
        _ if builtin(text).is_err() && is_source(text, dir) => source(text, None, dir),
        _ => Ok(bot(built(text, dir)?, dir)),
    }
}

/// Whether a text is meant as a function, such as `best`, `Agent.best` or `pick(max_take, stones)`.
/// A mistake within its brackets gets its own error later.
fn is_function(text: &str) -> bool {
    FunctionName::parse(bare_function_name(text)).is_some()
}

/// Whether a text is a single path, with no spaces and no prefix such as `cmd:`. A Windows drive
/// letter is allowed.
fn is_one_path(text: &str) -> bool {
    let is_drive = |part: &Component| matches!(part, Component::Prefix(_));
    Path::new(text)
        .components()
        .filter(|part| !is_drive(part))
        .all(|part| !part.as_os_str().to_string_lossy().contains([' ', ':']))
}

/// Whether a bare name is that of a library beside the referee.
fn is_built_crate(name: &str, dir: &Path) -> bool {
    let name = Path::new(name);
    is_crate_name(name) && bot(BotSource::Library(name.into()), dir).library_path(name).exists()
}

/// Whether a text names a source file or folder. A library or a program of the same name can take
/// priority over a folder, unless the folder has a `bot.py`.
fn is_source(text: &str, dir: &Path) -> bool {
    let Some(found) = on_disk(text, dir).filter(|_| !text.is_empty()) else {
        return languages::of(text.as_ref()).is_some()
            && is_one_path(text)
            && on_path(text.as_ref()).is_empty();
    };
    let path = dir.join(found);
    let is_program = is_crate_name(text.as_ref()) && !on_path(text.as_ref()).is_empty();
    match path.is_dir() {
        true if path.join("bot.py").is_file() => true,
        true if is_program => holds_candidate(&path),
        true => !is_built_crate(text, dir),
        false => languages::of(&path).is_some(),
    }
}

/// Finds a path's spelling on disk, which may use another Unicode normalisation form than `text`.
pub fn on_disk(text: &str, dir: &Path) -> Option<PathBuf> {
    if dir.join(text).exists() {
        return Some(Path::new(text).iter().collect());
    }
    Path::new(text).iter().try_fold(PathBuf::new(), |found, part| {
        if dir.join(&found).join(part).exists() {
            return Some(found.join(part));
        }
        let (wanted, entries) =
            (part.to_str()?, Path::new(".").join(dir).join(&found).read_dir().ok()?);
        let mut names = entries.flatten().map(|entry| entry.file_name());
        names
            .find(|name| name.to_str().is_some_and(|name| name.nfc().eq(wanted.nfc())))
            .map(|name| found.join(name))
    })
}

/// A source file, a Cargo package or a folder.
pub fn source(text: &str, function: Option<&str>, dir: &Path) -> Result<BotSpec, Problem> {
    if text.is_empty() {
        return Err(Problem::new("the source has no name").help("give its path"));
    }
    refuse_windows_path(text, dir, true)?;
    let path = on_disk(text, dir).unwrap_or(text.into());
    let typed_otherwise = path != Path::new(text);
    let mut bot =
        BotSpec { function: function.map(String::from), ..bot(BotSource::Source(path), dir) };
    if typed_otherwise {
        bot.name = bot.name.nfc().collect();
    }
    Ok(bot)
}

/// A built-in, a library or a command.
fn built(text: &str, dir: &Path) -> Result<BotSource, Problem> {
    match text.split_once(':').map(|(kind, rest)| (kind.to_lowercase(), rest)) {
        Some((kind, name)) if kind == "builtin" => return builtin(name),
        Some((kind, path)) if kind == "lib" => return library(path, dir),
        Some((kind, line)) if kind == "cmd" => return command_line(line, dir),
        _ => {}
    }
    if let Ok(builtin) = builtin(text) {
        return Ok(builtin);
    }
    let found = on_disk(text, dir).and_then(|path| path.to_str().map(String::from));
    let text = found.as_deref().filter(|_| !dir.join(text).exists()).unwrap_or(text);
    let path = dir.join(text);
    let one_word = !text.contains(char::is_whitespace);
    let starts_with_program = || {
        let first = text.split_whitespace().next().unwrap_or("");
        dir.join(first).is_file() || !on_path(first.as_ref()).is_empty()
    };
    if is_library_file(&path) && (one_word || path.exists() || !starts_with_program()) {
        return library(text, dir);
    }
    if one_word && is_crate_name(text.as_ref()) && !path.is_file() {
        let as_crate = library(text, dir)?;
        if matches!(as_crate, BotSource::Source(_)) || is_built_crate(text, dir) {
            return Ok(as_crate);
        } else if ["human", "me", "player"].contains(&text.to_lowercase().as_str()) {
            return Err(Problem::new(format!("{} is no bot", quoted(text)))
.help("you play in `referee play`, where BOT names your opponent: leave it out, or try `perfect`"));
        } else if !starts_with_program() {
            let message = format!("{} is no built-in, file or program on the PATH", quoted(text));
            let files = entries(&dir.join("."), |file| file.file_stem() == Some(text.as_ref()));
            let file =
                files.first().map(|file| format!("did you mean {}?", quoted(&file_name(file))));
            return Err(Problem::new(message).help(file.unwrap_or_else(|| suggest_builtin(text))));
        }
    }
    command_line(text, dir)
}

pub fn builtin(name: &str) -> Result<BotSource, Problem> {
    let builtin = Builtin::named(name).ok_or_else(|| {
        Problem::new(format!("there is no built-in named {}", quoted(name)))
            .help(suggest_builtin(name))
    })?;
    Ok(BotSource::Builtin(builtin.name().into()))
}

fn suggest_builtin(name: &str) -> String {
    suggest(name, Builtin::ALL.iter().map(|builtin| builtin.name()))
}

pub fn library(path: &str, dir: &Path) -> Result<BotSource, Problem> {
    if path.is_empty() {
        return Err(Problem::new("the library has no name").help("give its path"));
    }
    refuse_windows_path(path, dir, true)?;
    if languages::of(path.as_ref()).is_some() {
        return Err(Problem::new("a source file is no library").help("enter it as a `source`"));
    }
    let found = on_disk(path, dir).filter(|_| !dir.join(path).exists());
    let library = BotSource::Library(found.unwrap_or(path.into()));
    // An installed referee has no library beside it, but the crate's workspace may be at hand.
    let is_missing = is_crate_name(path.as_ref()) && !is_built_crate(path, dir);
    let member = is_missing.then(|| cargo::find_member(dir, path)).flatten();
    Ok(member.map_or(library, |member| BotSource::Source(member.join(cargo::MANIFEST))))
}

/// A command as one string. A file's path needs no quotes, even with spaces in it.
pub fn command_line(line: &str, dir: &Path) -> Result<BotSource, Problem> {
    if !line.is_empty() && dir.join(line).join("bot.py").is_file() {
        return Ok(program(vec![Path::new(line).join("bot.py").into()], dir));
    } else if dir.join(line).is_file() {
        return Ok(program(vec![line.into()], dir));
    }
    // Splitting would swallow backslashes that are outside quotes.
    let mut bare = line.split(['"', '\'']).next().unwrap_or("").split(' ');
    bare.try_for_each(|word| refuse_windows_path(word.trim_end_matches('\\'), dir, true))?;
    let words = conventions::split_command(line).ok_or_else(|| {
        Problem::new("the command has a quote that is never closed").help("close it, or remove it")
    })?;
    command(&words, dir)
}

pub fn command(words: &[String], dir: &Path) -> Result<BotSource, Problem> {
    if words.first().is_none_or(String::is_empty) {
        return Err(Problem::new("the command is empty").help("name a program, or a .py file"));
    }
    for (at, word) in words.iter().enumerate() {
        refuse_windows_path(word, dir, at == 0 || word.ends_with(".py"))?;
    }
    Ok(program(words.iter().map(OsString::from).collect(), dir))
}

/// Builds a command. A bare program name gets the prefix `./` if it means a file in `dir`, so that
/// a program of the same name on the PATH does not run instead.
pub fn program(mut words: Vec<OsString>, dir: &Path) -> BotSource {
    let first = Path::new(&words[0]);
    let local = dir.join(first);
    let at_hand = local.is_file() && (is_executable(&local) || on_path(&words[0]).is_empty());
    if !has_slash(first) && (python::is_script(first) || at_hand) {
        words[0] = Path::new(".").join(first).into();
    }
    BotSource::Command(words)
}

/// Rejects a Windows path such as `bots\mine.py`, even after TOML has turned `\b` or `\t` into a
/// control character. Unless `is_path` is set, a word is rejected only if it is clearly a path.
pub fn refuse_windows_path(word: &str, dir: &Path, is_path: bool) -> Result<(), Problem> {
    let marked =
        word.contains('\\') && !std::path::is_separator('\\') || word.contains(char::is_control);
    let clearly = word.get(1..3) == Some(":\\") || dir.join(word.replace('\\', "/")).exists();
    if word.contains('\0') || (marked && (is_path || clearly) && !dir.join(word).exists()) {
        return Err(Problem::new(format!("there is no file {}", quoted(word))).help(BACKSLASH_HELP));
    }
    Ok(())
}

/// The built-in's name, or that of the file or the folder that holds the bot's code.
pub fn default_name(source: &BotSource, dir: &Path) -> String {
    match source {
        BotSource::Builtin(name) => name.clone(),
        BotSource::Source(path) => source_name(path, dir),
        BotSource::Library(name) if is_crate_name(name) => name.to_string_lossy().into_owned(),
        BotSource::Library(file) => {
            let stem = stem(file);
            stem.strip_prefix("lib").filter(|rest| !rest.is_empty()).unwrap_or(&stem).into()
        }
        BotSource::Command(words) => {
            let program = Path::new(&words[0]);
            let is_interpreter =
                !has_slash(program) || !on_path(program.file_name().unwrap_or_default()).is_empty();
            let is_script = |word: &&Path| dir.join(word).is_file() || python::is_script(word);
            let script = words[1..].iter().map(Path::new).find(is_script);
            stem(script.filter(|_| is_interpreter).unwrap_or(program))
        }
    }
}

fn source_name(written: &Path, dir: &Path) -> String {
    let path = dir.join(written);
    let is_manifest = path.ends_with(cargo::MANIFEST);
    if let Some(package) = is_manifest.then(|| cargo::package_name(&path)).flatten() {
        return package;
    }
    let mut folder = if is_manifest { path.with_file_name(".") } else { path };
    if !folder.is_dir() {
        return stem(written);
    } else if folder.ends_with("..") || written.file_name().is_none() {
        folder = folder.canonicalize().unwrap_or(folder);
    }
    folder.file_name().map_or("bot".into(), |name| name.to_string_lossy().into_owned())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

pub fn adapter(text: &str, dir: &Path) -> Result<PathBuf, Problem> {
    refuse_windows_path(text, dir, true)?;
    let file = on_disk(text, dir).map(|found| dir.join(found)).filter(|file| file.is_file());
    file.ok_or_else(|| {
        Problem::new(format!("there is no file {}", quoted(text)))
            .help("correct the path; `referee new adapter PROGRAM` writes an adapter")
    })
}

pub fn kind(text: &str) -> Result<ScriptKind, Problem> {
    values::keyword(text, &[("function", ScriptKind::Function), ("program", ScriptKind::Program)])
}

pub fn refuse_contradiction(bot: &BotSpec) -> Result<(), Problem> {
    if bot.kind == Some(ScriptKind::Program) && (bot.function.is_some() || bot.adapter.is_some()) {
        let message =
            format!("{} has a function or an adapter, so its kind is not `program`", bot.label());
        return Err(Problem::new(message).help("leave out one of the two"));
    }
    Ok(())
}

/// Validates a function name. An impossible name would silently cost every student all points.
pub fn function(
    text: &str,
    options: &serde_json::Map<String, serde_json::Value>,
) -> Result<String, Problem> {
    match FunctionName::checked(text, options) {
        Ok(_) => Ok(text.into()),
        Err(BadFunction { problem, help }) => Err(Problem::new(problem).help(help)),
    }
}
