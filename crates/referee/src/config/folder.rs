//! Entering a whole folder of bots.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use ishitori_analysis::plan::{Admission, Bot, BotSource};
use ishitori_analysis::text::{list, quoted};
use ishitori_engine::players::binary::{self, bare_name};
use ishitori_engine::players::languages::{self, cargo, python};
use ishitori_engine::players::source::{Source, WHAT_COUNTS, text_of};
use ishitori_engine::players::{entry, is_library_file};

use super::entrants::Entrant;
use super::problem::Problem;
use super::settings::Setting;
use super::spec;
use crate::terminal::output;

/// What a program in Python is likely to import, itself or through `json` and `random`.
const PYTHON_MODULES: &str =
    "bisect collections copy enum functools json math operator random re types typing";

/// Every bot in a folder, in order of name.
pub fn scan(setting: &Setting, base: &Path) -> Result<Vec<Entrant>, Problem> {
    setting.parse(|text| spec::refuse_windows_path(text, base, true))?;
    let dir = base.join(spec::on_disk(setting.text()?, base).unwrap_or(setting.text()?.into()));
    let mut names = fs::read_dir(&dir)
        .and_then(|entries| {
            entries.map(|entry| Ok(entry?.file_name())).collect::<Result<Vec<_>, _>>()
        })
        .map_err(|error| {
            setting.problem(format!("cannot read the folder {}: {error}", dir.display()))
        })?;
    names.retain(|name| {
        !name.as_encoded_bytes().starts_with(b".") && !name.as_encoded_bytes().starts_with(b"__")
    });
    names.sort();
    let paths: Vec<PathBuf> = names.iter().map(|name| dir.join(name)).collect();
    let neighbours = Neighbours::of(&paths);
    let (mut found, mut passed_over) = (Vec::new(), Vec::new());
    for path in &paths {
        match entrant(path, &dir, &neighbours) {
            Some(bot) => found.push(Entrant::from(bot)),
            None => {
                passed_over.push(quoted(&path.file_name().unwrap_or_default().to_string_lossy()))
            }
        }
    }
    let scripts = || paths.iter().filter(|path| python::is_script(path));
    for path in
        scripts().filter(|path| PYTHON_MODULES.split(' ').any(|module| bare_name(path) == module))
    {
        if scripts().any(|script| python::LANGUAGE.is_program(&text_of(script))) {
            output::warn(&format!(
                "{} hides Python's own module of that name from every program beside it; rename it",
                path.display()
            ));
        }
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

/// The bot that a file or a subfolder is, if any.
fn entrant(path: &Path, dir: &Path, neighbours: &Neighbours) -> Option<Bot> {
    let name = path.file_name()?;
    let here = Path::new(".").join(name);
    let (bot, is_sure) = if path.is_dir() {
        let is_sure = path.join("bot.py").is_file();
        let has_bot = || {
            !matches!(entry::entry_of(path, None), Ok(None)) && !neighbours.is_part_of_another(path)
        };
        (is_sure || has_bot()).then(|| {
            (Bot::new(name.to_string_lossy(), BotSource::Source(".".into()), path), is_sure)
        })?
    } else if is_library_file(path) {
        (spec::bot(BotSource::Library(here.into()), dir), true)
    } else if let Some(language) = languages::of(path).filter(|_| !path.ends_with(cargo::MANIFEST))
    {
        let text = text_of(path);
        let is_sure = python::is_script(path) || text.starts_with("#!");
        let (has_function, is_program) =
            (language.defines(&text, None), language.is_program(&text));
        let is_imported =
            |by: &BTreeSet<PathBuf>| path.canonicalize().is_ok_and(|path| by.contains(&path));
        let is_helper = !is_program
            && is_imported(if has_function {
                &neighbours.imported_by_programs
            } else {
                &neighbours.imported
            });
        let is_bot = is_sure
            || language.is_bot(&Source::loose(path).text(), None)
                && !neighbours.is_part_of_another(path);
        (is_bot && !is_helper).then(|| (spec::bot(BotSource::Source(here.into()), dir), is_sure))?
    } else {
        binary::is_program(path)
            .then(|| (spec::bot(spec::program(vec![here.into()], dir), dir), true))?
    };
    Some(Bot { admission: if is_sure { Admission::Found } else { Admission::Tentative }, ..bot })
}

/// How the files of a folder depend on each other. Paths are canonical.
#[derive(Default)]
struct Neighbours {
    imported: BTreeSet<PathBuf>,
    imported_by_programs: BTreeSet<PathBuf>,
    /// The names of its libraries and programs, without their suffixes.
    built: BTreeSet<String>,
    /// The text of the scripts that may start another file.
    wrappers: String,
}

impl Neighbours {
    fn of(paths: &[PathBuf]) -> Neighbours {
        let mut found = Neighbours::default();
        for path in paths.iter().filter(|path| path.is_file()) {
            if languages::of(path).is_some() {
                let source = Source::loose(path);
                let imported: Vec<PathBuf> =
                    source.imported()[1..].iter().flat_map(|file| file.canonicalize()).collect();
                if languages::may_be_program(&source) {
                    found.imported_by_programs.extend(imported.clone());
                }
                found.imported.extend(imported);
            } else if is_library_file(path) || binary::is_program(path) {
                found.built.insert(bare_name(path));
                found.wrappers.extend(Some(text_of(path)).filter(|text| text.starts_with("#!")));
            }
        }
        found
    }

    /// Whether another bot is built from it, starts it, or imports from within it.
    fn is_part_of_another(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_separator = |c: char| c.is_whitespace() || "/\"'".contains(c);
        let holds_import = |real: PathBuf| {
            path.is_dir() && self.imported.iter().any(|file| file.starts_with(&real))
        };
        self.built.contains(&bare_name(path))
            || self.wrappers.split(is_separator).any(|word| word == name)
            || path.canonicalize().is_ok_and(holds_import)
    }
}
