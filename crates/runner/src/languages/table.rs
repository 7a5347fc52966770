//! The supported languages, and which one a file belongs to.

use std::path::Path;

use ishitori_analysis::asking::{Fault, Stop};

use super::language::{Language, Launches};
use super::source::Source;
use super::{c, cargo, java, javascript, python};
use crate::launch::{Launch, Spawner, binary};
use crate::listing::{file_name, suffix};
use crate::spec::is_library_file;
use crate::transport::library_host;

const LANGUAGES: [&Language; 5] =
    [&python::LANGUAGE, &javascript::LANGUAGE, &java::LANGUAGE, &c::LANGUAGE, &cargo::LANGUAGE];

/// The suffixes of code that a command may run, in languages that the referee does not know.
const OTHER_CODE: [&str; 9] = ["sh", "rb", "pl", "lua", "jar", "php", "r", "jl", "ts"];

pub const WHAT_COUNTS: &str = "a bot is a .py, .ipynb, .js, .java, .c or .cpp file, a Cargo \
                               package, a built library or program, a script with a `#!` line, or a \
                               folder with one of these";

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

/// The ways to start a source, which is built first if necessary.
pub fn launches(source: &Source, spawner: &Spawner) -> Result<Launches, Stop> {
    let file = source.main_file();
    match of(file) {
        Some(language) => (language.launches)(source, spawner),
        None if is_library_file(file) => {
            Ok(Launches::from(library_host::launch(file, &source.dir)?))
        }
        None if binary::is_program(file) => Ok(Launches::from(Launch::program(file, &source.dir))),
        None => {
            let detail = format!("{} is in no language that the referee runs", file_name(file));
            Err(Fault::failure(detail, WHAT_COUNTS).into())
        }
    }
}
