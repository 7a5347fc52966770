//! Which Python a script asks for.

use std::path::{Path, PathBuf};

use crate::os::files;

pub const USUAL: &str = "python3";

/// The Python 3 that a script's `#!` line names by its path; or else that of a `.venv` in one of
/// `folders`; or else the one that the line names on the PATH. One that is not there is passed over.
pub fn own_interpreter(script: Option<&Path>, folders: &[&Path]) -> Option<PathBuf> {
    let start = script.and_then(|script| files::start_of(script, 1024)).unwrap_or_default();
    let text = encoding_rs::UTF_8.decode(&start).0;
    let line = text.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or("").trim();
    // The whole line comes first, since a path may hold spaces.
    let named = [line].into_iter().chain(line.split_whitespace()).filter(|word| is_python_3(word));
    let (paths, names): (Vec<&str>, Vec<&str>) = named.partition(|word| word.contains('/'));
    // The system's plain `python` may be Python 2.
    let paths = paths.into_iter().filter(|path| *path != "/usr/bin/python");
    let names = names.into_iter().filter(|name| ![USUAL, "python"].contains(name));
    paths
        .map(|path| folders[0].join(path))
        .chain(folders.iter().map(|folder| folder.join(".venv/bin/python")))
        .chain(names.flat_map(|name| files::on_path(name.as_ref())))
        .find(|path| files::is_executable(path))
}

/// Whether a program is named like `python`, `python3.13t` or `pypy3`.
fn is_python_3(program: &str) -> bool {
    let name = program.rsplit('/').next().unwrap_or(program);
    let version = name.strip_prefix("python").or(name.strip_prefix("pypy"));
    version.is_some_and(|version| {
        let is_number =
            version.trim_end_matches('t').chars().all(|c| c.is_ascii_digit() || c == '.');
        version.is_empty() || version.starts_with('3') && is_number
    })
}
