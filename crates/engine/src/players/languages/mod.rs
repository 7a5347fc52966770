//! The languages that the referee runs from source: one file and one row each.

pub mod c;
pub mod cargo;
mod java;
mod javascript;
pub mod python;
mod script;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ishitori_analysis::asking::{Fault, Stop};
use regex_lite::Regex;

use crate::os::files;
use crate::players::source::{Source, WHAT_COUNTS, suffix};
use crate::players::{Launch, LaunchKind, Launcher, binary, is_library_file};

const LANGUAGES: [&Language; 5] =
    [&python::LANGUAGE, &javascript::LANGUAGE, &java::LANGUAGE, &c::LANGUAGE, &cargo::LANGUAGE];

pub struct Language {
    /// The suffixes of files that can be an entry, or whole names.
    entries: &'static [&'static str],
    /// The suffixes of its other code.
    others: &'static [&'static str],
    /// A pattern for the definition of the function `NAME`.
    definition: &'static str,
    /// A pattern for other ways to have that function, such as importing it.
    borrowing: Option<&'static str>,
    /// A pattern whose first group is the name of a function, if any can be entered.
    function_name: Option<&'static str>,
    /// A pattern for what makes a file a program.
    main: &'static str,
    /// The paths that a file's text may import, given the entry's folder. They need not exist.
    pub imports: fn(file: &Path, text: &str, top: &Path) -> Vec<PathBuf>,
    launches: fn(&Source, &Arc<Launcher>) -> Launches,
}

type Launches = Result<Vec<Launch>, Stop>;

/// The language of a file that can be an entry.
pub fn of(file: &Path) -> Option<&'static Language> {
    let suffix = suffix(file);
    let fits = |entry: &&str| *entry == suffix || entry.contains('.') && file.ends_with(entry);
    LANGUAGES.into_iter().find(|language| language.entries.iter().any(fits))
}

impl Language {
    pub fn owns(&self, file: &Path) -> bool {
        let suffix = suffix(file);
        self.entries.iter().chain(self.others).any(|own| *own == suffix)
    }

    /// Whether a text has this function or, without one, the usual one.
    pub fn defines(&self, text: &str, function: Option<&str>) -> bool {
        let name = name_pattern(function);
        self.implements(text, function)
            || self.borrowing.is_some_and(|pattern| has(text, &pattern.replace("NAME", &name)))
    }

    /// Whether the function's own code is in a text.
    pub fn implements(&self, text: &str, function: Option<&str>) -> bool {
        has(text, &self.definition.replace("NAME", &name_pattern(function)))
    }

    /// Whether a function of any name can be entered.
    pub fn takes_functions(&self) -> bool {
        self.function_name.is_some()
    }

    /// The names of a text's functions.
    fn functions<'a>(&self, text: &'a str) -> Vec<&'a str> {
        self.function_name.map(|pattern| captures(text, pattern)).unwrap_or_default()
    }

    /// Whether a text is a program that may speak the line protocol.
    pub fn is_program(&self, text: &str) -> bool {
        has(text, self.main) && has(text, script::READY)
    }

    pub fn is_bot(&self, text: &str, function: Option<&str>) -> bool {
        self.defines(text, function) || function.is_none() && self.is_program(text)
    }
}

/// The ways that may start a source. It is built first, if need be.
pub fn launches(source: &Source, launcher: &Arc<Launcher>) -> Launches {
    match source.language {
        Some(language) => (language.launches)(source, launcher),
        None if is_library_file(&source.entry) => {
            Ok(vec![Launch::library(&source.entry, source.dir())?])
        }
        None if binary::is_program(&source.entry) => {
            Ok(vec![Launch::new(LaunchKind::Program, [(&source.entry).into()], source.dir())])
        }
        None => Err(Fault::failure(
            format!("{} is in no language that the referee runs", source.file_name()),
            WHAT_COUNTS,
        )
        .into()),
    }
}

/// Whether a script may speak the line protocol, as far as its own code tells.
pub fn may_be_program(source: &Source) -> bool {
    let text = source.text();
    has(&text, script::READY) || !has(&text, script::CHOOSE)
}

fn name_pattern(function: Option<&str>) -> String {
    function.map_or("choose(?:_parity|Parity)?".into(), regex_lite::escape)
}

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

fn has(text: &str, wanted: &str) -> bool {
    pattern(wanted).is_match(text)
}

/// The first group of each match.
fn captures<'a>(text: &'a str, wanted: &str) -> Vec<&'a str> {
    pattern(wanted).captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str())).collect()
}

/// A tool of the user's, or the fault that says how to get it.
fn tool(name: &str, what: &str, how: &str) -> Result<PathBuf, Fault> {
    let found = files::on_path(name.as_ref()).into_iter().next();
    found.ok_or_else(|| {
        Fault::failure(
            format!("it needs {what}, and `{name}` was not found on the PATH"),
            format!("install {what}: {how}"),
        )
    })
}
