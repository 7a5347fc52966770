//! The list of languages, and the choice among them.

use std::path::Path;

use ishitori_analysis::asking::{Fault, Stop};

use super::language::{Language, Ways};
use super::source::Source;
use super::{c, cargo, java, javascript, python};
use crate::listing::{file_name, suffix};
use crate::players::launch::{Launch, Spawner, binary, is_library_file};
use crate::players::protocol::library_host;

const LANGUAGES: [&Language; 5] =
    [&python::LANGUAGE, &javascript::LANGUAGE, &java::LANGUAGE, &c::LANGUAGE, &cargo::LANGUAGE];

/// The suffixes of code that a command may run, in languages that the referee does not know.
const OTHER_CODE: [&str; 9] = ["sh", "rb", "pl", "lua", "jar", "php", "r", "jl", "ts"];

pub const WHAT_COUNTS: &str = "a bot is a .py, .ipynb, .js, .java, .c or .cpp file, a Cargo \
                               package, a built library or program, or a folder with one of these";

/// The language of a file that can be an entry.
pub fn of(file: &Path) -> Option<&'static Language> {
    LANGUAGES.into_iter().find(|language| language.can_enter(file))
}

/// Whether a language's files are outlined by parsing them, with nothing built or loaded.
pub fn is_only_parsed(language: &Language) -> bool {
    [&python::LANGUAGE, &cargo::LANGUAGE].contains(&language)
}

/// Whether a file is code, and not data that a bot might write.
pub fn is_code(file: &Path) -> bool {
    LANGUAGES.iter().any(|language| language.owns(file))
        || is_library_file(file)
        || binary::is_program(file)
        || OTHER_CODE.contains(&suffix(file).as_str())
}

/// The ways that may start a source. It is built first, if need be.
pub fn ways(source: &Source, spawner: &Spawner) -> Result<Ways, Stop> {
    let file = source.main_file();
    match of(file) {
        Some(language) => (language.ways)(source, spawner),
        None if is_library_file(file) => Ok(Ways::only(library_host::launch(file, &source.dir)?)),
        None if binary::is_program(file) => Ok(Ways::only(Launch::program(file, &source.dir))),
        None => {
            let detail = format!("{} is in no language that the referee runs", file_name(file));
            Err(Fault::failure(detail, WHAT_COUNTS).into())
        }
    }
}
