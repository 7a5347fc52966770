//! What the text that names a bot means: a built-in, a library or a command.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use ishitori_engine::os::files::on_path;
use ishitori_engine::plan::{Bot, BotSource, Word, is_library_file};
use ishitori_engine::text::{quoted, suggest};
use ishitori_strategies::Builtin;

use super::Problem;
use super::file::BACKSLASH_HELP;

const PYTHON: &str = "python3";

/// A bot under its default name, with its paths starting at `dir`.
pub fn bot(source: BotSource, dir: &Path) -> Bot {
    let name = default_name(&source, dir);
    Bot { name, source, dir: dir.into(), options: Default::default(), fingerprint: None }
}

/// Reads the BOT of the command line.
pub fn parse(text: &str, dir: &Path) -> Result<BotSource, Problem> {
    match text.split_once(':').map(|(kind, rest)| (kind.to_lowercase(), rest)) {
        Some((kind, name)) if kind == "builtin" => return builtin(name),
        Some((kind, path)) if kind == "lib" => return library(path, dir),
        Some((kind, line)) if kind == "cmd" => return command_line(line, dir),
        _ => {}
    }
    if let Ok(builtin) = builtin(text) {
        return Ok(builtin);
    }
    let (path, word) = (dir.join(text), Word::from(text));
    let one_word = !text.contains(char::is_whitespace);
    let starts_with_program = || {
        let first = text.split_whitespace().next().unwrap_or("");
        dir.join(first).is_file() || !on_path(first.as_ref()).is_empty()
    };
    if is_library_file(&path) && (one_word || path.exists() || !starts_with_program()) {
        return library(text, dir);
    }
    if one_word && word.is_crate_name() && !path.is_file() && !path.join("bot.py").is_file() {
        let as_crate = bot(BotSource::Library(word.clone()), dir);
        if as_crate.library_path(&word).exists() {
            return Ok(as_crate.source);
        } else if path.is_dir() && !starts_with_program() {
            return Err(Problem::new(format!("{} is a folder without a bot.py", quoted(text)))
                .help("give the path of the built library or program in it"));
        } else if !starts_with_program() {
            let message = format!("{} is no built-in, file or program on the PATH", quoted(text));
            return Err(Problem::new(message).help(format!(
                "{}\nhelp: if it is a crate of this workspace, build it with `cargo build --release`",
                suggest_builtin(text)
            )));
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
    if is_python(path.as_ref()) {
        return Err(Problem::new("a Python file is no library").help("enter it as a `command`"));
    }
    Ok(BotSource::Library(path.into()))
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
    let words = shlex::split(line).ok_or_else(|| {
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
    Ok(program(words.iter().map(Word::from).collect(), dir))
}

/// Makes a command run what its author meant: the file at hand rather than its
/// namesake on the PATH, and a `.py` file with Python.
pub fn program(mut words: Vec<Word>, dir: &Path) -> BotSource {
    let (first, local) = (words[0].clone(), dir.join(&words[0].0));
    let is_python = is_python(&first.0);
    let at_hand =
        local.is_file() && (is_executable(&local) || on_path(first.0.as_ref()).is_empty());
    if !first.has_slash() && (is_python || at_hand) {
        words[0] = Path::new(".").join(&first.0).into();
    }
    if is_python {
        words.insert(0, PYTHON.into());
    }
    BotSource::Command(words)
}

pub fn is_python(file: &Path) -> bool {
    file.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("py"))
}

pub fn is_executable(file: &Path) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

/// Refuses `bots\mine.py`, also once TOML has made control codes of `\b` or `\t`.
/// A word that need not be a path is refused only if it is clearly one.
pub fn refuse_windows_path(word: &str, dir: &Path, is_path: bool) -> Result<(), Problem> {
    let marked = word.contains('\\') || word.contains(char::is_control);
    let clearly = word.get(1..3) == Some(":\\") || dir.join(word.replace('\\', "/")).exists();
    if word.contains('\0') || (marked && (is_path || clearly) && !dir.join(word).exists()) {
        return Err(Problem::new(format!("there is no file {}", quoted(word))).help(BACKSLASH_HELP));
    }
    Ok(())
}

/// The built-in's name, or that of the file that holds the bot's code.
fn default_name(source: &BotSource, dir: &Path) -> String {
    let stem = |path: &PathBuf| {
        path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
    };
    match source {
        BotSource::Builtin(name) => name.clone(),
        BotSource::Library(word) if word.is_crate_name() => word.text(),
        BotSource::Library(word) => {
            let stem = stem(&word.0);
            stem.strip_prefix("lib").filter(|rest| !rest.is_empty()).unwrap_or(&stem).into()
        }
        BotSource::Command(words) => {
            let program = words[0].0.file_name().unwrap_or_default();
            let interpreted = !words[0].has_slash() || !on_path(program).is_empty();
            let is_script =
                |word: &&Word| dir.join(&word.0).is_file() || word.text().ends_with(".py");
            stem(&words[1..].iter().find(is_script).filter(|_| interpreted).unwrap_or(&words[0]).0)
        }
    }
}
