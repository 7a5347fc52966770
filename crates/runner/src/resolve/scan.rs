//! Which files and subfolders of a folder are bots.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::entry::holds_candidate;
use super::inspector::{Candidate, Inspector};
use crate::languages::{self, cargo, python};
use crate::launch::binary::{self, bare_name};
use crate::listing::{file_name, text_of};
use crate::spec::{bare_function_name, is_library_file};

/// What one file or subfolder is.
pub enum Verdict {
    /// A source file or a folder. Unless `is_sure`, a failure to start does not stop the run.
    Source {
        is_sure: bool,
    },
    Library,
    Program,
    /// Not a bot. The reason is a clause such as "it is the adapter".
    NoBot(&'static str),
}

pub struct Scan {
    /// In the order of the paths.
    pub verdicts: Vec<Verdict>,
    /// Files that a program beside them would import in place of a standard module.
    pub hiding_modules: Vec<PathBuf>,
}

/// Classifies the `paths` of a folder. With an `adapter`, or with the `function` that an assignment
/// asks for, a bot need not have a function with a default name.
pub fn scan(
    paths: &[PathBuf],
    function: Option<&str>,
    adapter: Option<&Path>,
    inspector: &Inspector,
) -> Result<Scan> {
    let paths: Vec<PathBuf> = paths.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
    let function = function.map(bare_function_name);
    let neighbours = Neighbours::of(&paths, adapter, inspector)?;
    let is_program =
        |each: &Candidate| python::is_script(&each.file) && !each.has(None) && !each.has(function);
    let hides_a_module = |each: &&Candidate| {
        each.outline.hides_a_module
            && neighbours.sources.iter().any(|other| other.file != each.file && is_program(other))
    };
    let hiding = neighbours.sources.iter().filter(hides_a_module);
    Ok(Scan {
        hiding_modules: hiding.map(|each| each.file.clone()).collect(),
        verdicts: paths.iter().map(|path| neighbours.judge(path, function)).collect(),
    })
}

/// How the files of a folder depend on each other.
struct Neighbours {
    sources: Vec<Candidate>,
    /// The files that `sources` import or include, as canonical paths.
    used: BTreeSet<PathBuf>,
    /// The names of the folder's libraries and programs, without their suffixes.
    built: BTreeSet<String>,
    /// The path components mentioned in the folder's shell scripts, which may start other files.
    named_by_scripts: BTreeSet<String>,
    adapter: Option<PathBuf>,
}

impl Neighbours {
    fn of(paths: &[PathBuf], adapter: Option<&Path>, inspector: &Inspector) -> Result<Neighbours> {
        let files = paths.iter().filter(|path| path.is_file());
        let (sources, others): (Vec<&PathBuf>, Vec<&PathBuf>) =
            files.partition(|file| languages::of(file).is_some());
        let built: Vec<&PathBuf> = others
            .into_iter()
            .filter(|file| is_library_file(file) || binary::is_program(file))
            .collect();
        let sources = inspector.candidates(sources.into_iter().cloned().collect())?;
        let used = sources.iter().flat_map(|each| &each.outline.uses);
        Ok(Neighbours {
            used: used.flat_map(|file| file.canonicalize()).collect(),
            built: built.iter().map(|file| bare_name(file)).collect(),
            named_by_scripts: built.iter().flat_map(|file| parts_of_words(file)).collect(),
            adapter: adapter.and_then(|adapter| adapter.canonicalize().ok()),
            sources,
        })
    }

    fn judge(&self, path: &Path, function: Option<&str>) -> Verdict {
        if path.is_dir() {
            return self.judge_folder(path);
        } else if is_library_file(path) {
            return Verdict::Library;
        }
        match self.sources.iter().find(|source| source.file == path) {
            Some(_) if path.ends_with(cargo::MANIFEST) => {
                Verdict::NoBot("it is the folder's own manifest")
            }
            Some(source) => self.judge_source(source, function),
            None if binary::is_program(path) => Verdict::Program,
            None => Verdict::NoBot("it is no source, library or program"),
        }
    }

    fn judge_folder(&self, folder: &Path) -> Verdict {
        let real = folder.canonicalize().unwrap_or(folder.into());
        if folder.join("bot.py").is_file() {
            Verdict::Source { is_sure: true }
        } else if !holds_candidate(folder) {
            Verdict::NoBot("it holds no source, library or program")
        } else if self.used.iter().any(|file| file.starts_with(&real)) {
            Verdict::NoBot("another bot imports from it")
        } else {
            self.as_part_of_another(folder).unwrap_or(Verdict::Source { is_sure: false })
        }
    }

    fn judge_source(&self, source: &Candidate, function: Option<&str>) -> Verdict {
        let real = source.file.canonicalize().unwrap_or(source.file.clone());
        let has_function = source.has(None) || source.has(function);

        if self.adapter.as_ref() == Some(&real) {
            return Verdict::NoBot("it is the adapter");
        } else if self.used.contains(&real) && !has_function {
            return Verdict::NoBot("another bot imports or includes it");
        } else if python::is_script(&source.file) || binary::has_program_content(&source.file) {
            return Verdict::Source { is_sure: true };
        }
        let may_play = has_function
            || source.outline.is_runnable
            || source.outline.is_broken
            || self.adapter.is_some();
        self.as_part_of_another(&source.file).unwrap_or(match may_play {
            true => Verdict::Source { is_sure: false },
            false => Verdict::NoBot("it has neither a bot's function nor a `main`"),
        })
    }

    fn as_part_of_another(&self, path: &Path) -> Option<Verdict> {
        if self.built.contains(&bare_name(path)) {
            Some(Verdict::NoBot("a built bot has its name"))
        } else {
            self.named_by_scripts
                .contains(&file_name(path))
                .then_some(Verdict::NoBot("a script starts it"))
        }
    }
}

/// Splits a `#!` script into words as a shell would, skipping comments, and each word at `/`.
fn parts_of_words(script: &Path) -> Vec<String> {
    let text = text_of(script);
    let words = text.starts_with("#!").then(|| shlex::Shlex::new(&text)).into_iter().flatten();
    words.flat_map(|word| word.split('/').map(String::from).collect::<Vec<_>>()).collect()
}
