//! Entering a whole folder of bots.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use ishitori_engine::plan::{BotSource, is_library_file};
use ishitori_engine::text::{list, quoted};

use super::entrants::Entrant;
use super::{Problem, Setting, spec};
use crate::terminal::output;

const WHAT_COUNTS: &str =
    "a bot is a built library, an executable, a .py file, or a subfolder with a bot.py";
/// What a bot in Python is likely to import, itself or through `json` and `random`.
const PYTHON_MODULES: &[&str] = &[
    "bisect",
    "collections",
    "copy",
    "enum",
    "functools",
    "json",
    "math",
    "operator",
    "random",
    "re",
    "types",
    "typing",
];

/// Every library, executable and `.py` file in a folder, and every subfolder with a
/// `bot.py`, in order of name. Each runs in the folder that holds it.
pub fn scan(setting: &Setting, base: &Path) -> Result<Vec<Entrant>, Problem> {
    setting.parse(|text| spec::refuse_windows_path(text, base, true))?;
    let dir = base.join(setting.text()?);
    let mut names = fs::read_dir(&dir)
        .and_then(|entries| {
            entries.map(|entry| Ok(entry?.file_name())).collect::<Result<Vec<_>, _>>()
        })
        .map_err(|error| {
            setting.problem(format!("cannot read the folder {}: {error}", dir.display()))
        })?;
    names.sort();

    let (mut found, mut passed_over) = (Vec::new(), Vec::new());
    for name in names {
        let (path, shown) = (dir.join(&name), name.to_string_lossy().into_owned());
        let here = Path::new(".").join(&name);
        let mut bot = if shown.starts_with('.') || shown.starts_with("__") {
            continue;
        } else if path.join("bot.py").is_file() {
            spec::bot(spec::program(vec!["bot.py".into()], &path), &path)
        } else if !path.is_dir() && is_library_file(&path) {
            spec::bot(BotSource::Library(here.into()), &dir)
        } else if !path.is_dir() && is_program(&path) {
            spec::bot(spec::program(vec![here.into()], &dir), &dir)
        } else {
            passed_over.push(quoted(&shown));
            continue;
        };
        if shown.strip_suffix(".py").is_some_and(|stem| PYTHON_MODULES.contains(&stem)) {
            output::warn(&format!(
                "{} hides Python's own module of that name from every bot beside it; rename it",
                path.display()
            ));
        }
        if path.is_dir() {
            bot.name = shown;
        }
        found.push(Entrant { bot, named: None });
    }
    if found.is_empty() {
        return Err(setting
            .problem(format!("there is no bot in {}", dir.display()))
            .help(WHAT_COUNTS));
    } else if !passed_over.is_empty() {
        output::note(&format!(
            "not bots, in {}: {}\nhelp: {WHAT_COUNTS}",
            dir.display(),
            list(passed_over, "and")
        ));
    }
    Ok(found)
}

/// A program that has lost its execute bit counts, so that its owner hears of it.
fn is_program(path: &Path) -> bool {
    let begins_like_one = || {
        let mut start = [0; 4];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && (start.starts_with(b"#!") || start == *b"\x7fELF")
    };
    match path.extension().map(|suffix| suffix.to_ascii_lowercase()) {
        Some(suffix) if suffix == "py" => true,
        Some(suffix) if suffix == "o" => false,
        _ => path.is_file() && (spec::is_executable(path) || begins_like_one()),
    }
}
