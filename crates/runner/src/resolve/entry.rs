//! Finds a folder's entry file: the file that is the bot.

use std::path::{Path, PathBuf};

use ishitori_analysis::asking::{FailureCause, Fault, Stop};
use ishitori_analysis::sorting::Sort;
use ishitori_analysis::text::{list_some, names, quoted};

use super::inspector::{Candidate, Inspector};
use crate::languages::{self, Language, WHAT_COUNTS, cargo};
use crate::launch::binary;
use crate::listing::{file_name, files_within, suffix};
use crate::spec::is_library_file;

/// The maximum number of files that are outlined in one folder.
const MOST_CANDIDATES: usize = 100;
const SETUP_NAMES: [&str; 2] = ["setup_bot", "setupBot"];
const ARCHIVES: [&str; 7] = ["rar", "7z", "tar", "gz", "tgz", "xz", "zip"];

/// The criteria for finding a folder's entry file.
pub struct Search<'a> {
    pub root: &'a Path,
    /// The function that the user has named.
    pub function: Option<&'a str>,
    /// Whether a function with a default name, such as `choose`, is acceptable.
    pub may_be_usual: bool,
    /// The adapter's file, which is not a candidate, and its language, which candidates must share.
    pub adapter: Option<(&'a Path, &'static Language)>,
    pub inspector: &'a Inspector,
}

/// Whether a file can be a bot, by its name or its first bytes.
fn can_be_entry(file: &Path) -> bool {
    file.is_file()
        && (languages::of(file).is_some()
            || is_library_file(file)
            || binary::has_program_content(file))
}

/// Whether any file in a folder, or below it, can be a bot.
pub fn holds_candidate(dir: &Path) -> bool {
    files_within(dir).iter().any(|file| can_be_entry(file))
}

/// The fault for a folder with no file that could be a bot.
pub fn empty_folder(dir: &Path) -> Fault {
    let files = files_within(dir);
    let names = files.iter().map(|file| quoted(&file_name(file)));
    let detail = match files.len() {
        0 => "its folder is empty".into(),
        _ => format!("its folder holds no bot, only {}", list_some(names, 8, "and")),
    };
    let hint = match files.iter().any(|file| ARCHIVES.contains(&suffix(file).as_str())) {
        true => "hand in the files themselves, or a zip of them; no other archive is opened",
        false => WHAT_COUNTS,
    };
    Fault::failure(detail, hint)
}

/// Finds the file under `root` that matches the declared `path`. Either path may lack leading
/// folders, such as those around a repository, and a single-file submission may have any name.
pub fn declared_entry(root: &Path, path: &str) -> Result<PathBuf, Fault> {
    let folded = |path: &Path| PathBuf::from(names::folded(&path.to_string_lossy()));
    let wanted = folded(path.as_ref());
    let all = files_within(root);
    let within = |file: &Path| file.strip_prefix(root).unwrap_or(file).to_owned();
    let fits = |file: &&PathBuf| {
        let own = folded(&within(file));
        own.ends_with(&wanted)
            || wanted.ends_with(&own)
            || all.len() == 1 && own.iter().count() == 1
    };
    let mut found = Vec::from_iter(all.iter().filter(fits));
    narrow(&mut found, |file| within(file).ends_with(path));
    let shallowest = found.iter().map(|file| file.iter().count()).min();
    found.retain(|file| Some(file.iter().count()) == shallowest);
    let named = |files: Vec<&PathBuf>| {
        let names = files.into_iter().map(|file| within(file).to_string_lossy().replace('\\', "/"));
        list_some(names.map(|name| quoted(&name)), 8, "and")
    };
    let code = Vec::from_iter(all.iter().filter(|file| can_be_entry(file)));
    let detail = match found[..] {
        [only] => return Ok(only.clone()),
        [] if code.is_empty() => return Err(empty_folder(root)),
        [] => format!("it has no file {}, only {}", quoted(path), named(code)),
        _ => format!("it has several files {}: {}", quoted(path), named(found)),
    };
    let hint = format!("hand the bot in as {}", quoted(path));
    Err(Fault::failure(detail, hint).caused_by(FailureCause::UnclearEntry))
}

impl Search<'_> {
    /// Every file that could be the entry.
    pub fn all(&self) -> Vec<PathBuf> {
        files_within(self.root).into_iter().filter(|file| self.admits(file)).collect()
    }

    /// The likeliest entries. The folder has an entry if there is exactly one.
    pub fn likeliest(&self) -> Result<Vec<PathBuf>, Stop> {
        let mut all = self.all();
        all.order_by_key(|file| file.components().count());
        // An empty file, such as an `__init__.py`, matters only if there is nothing else.
        narrow(&mut all, |file| file.metadata().is_ok_and(|found| found.len() > 0));

        // Most folders can be decided without starting any tool.
        let mut usual = Vec::from_iter(all.iter().filter(|file| has_usual_name(file)).cloned());
        usual.retain(|file| file.parent() == all[0].parent());
        if all.len() <= 1 {
            return Ok(all);
        } else if usual.len() == 1 && self.function.is_none() {
            return Ok(usual);
        }
        all.truncate(MOST_CANDIDATES);
        let candidates = self.inspector.candidates(all).map_err(Stop::Halt)?;
        let chosen = self.choose(&candidates);
        // A file that could not be read may be the bot, unless the chosen one has the function.
        let is_sure = matches!(chosen[..], [only] if only.has(self.function) || only.has(None));
        match candidates.iter().find_map(|each| each.outline.missing_tool.clone()) {
            Some(fault) if !is_sure => Err(fault.into()),
            _ => Ok(chosen.into_iter().map(|each| each.file.clone()).collect()),
        }
    }

    fn admits(&self, file: &Path) -> bool {
        match self.adapter {
            Some((adapter, language)) => {
                file.is_file()
                    && language.can_enter(file)
                    && file.canonicalize().ok() != adapter.canonicalize().ok()
            }
            None => can_be_entry(file),
        }
    }

    /// Applies a series of filters to the candidates, skipping any filter that would leave none.
    fn choose<'c>(&self, all: &'c [Candidate]) -> Vec<&'c Candidate> {
        let mut found = Vec::from_iter(all);

        // Behind an adapter, it is not known which function is called.
        let looks_for_function = self.adapter.is_none();
        let named = self.function.filter(|_| all.iter().any(|each| each.has(self.function)));
        let has = |each: &Candidate| {
            looks_for_function && (named.is_some() || self.may_be_usual) && each.has(named)
        };
        // A file that defines the setup function counts, even if it imports the move function.
        let defines = |each: &&Candidate| {
            has(each) && (each.defines(named) || each.outline.defines(&SETUP_NAMES))
        };

        narrow(&mut found, |each| named.is_some() && has(each));
        // An old copy in a subfolder must not win over the file that plays.
        let depth = |each: &Candidate| each.file.components().count();
        let playing = found.iter().filter(|each| has_usual_name(&each.file) || defines(each));
        if let Some(shallowest) = playing.map(|each| depth(each)).min() {
            found.retain(|each| depth(each) <= shallowest);
        }
        narrow(&mut found, |each| has_usual_name(&each.file));
        narrow(&mut found, defines);
        // If no file has the function, prefer one with such a method: its error says how to use it.
        narrow(&mut found, |each| {
            looks_for_function && !all.iter().any(has) && each.has_as_method(self.function)
        });
        // A notebook and the script exported from it count as one candidate.
        let remaining = found.clone();
        found.retain(|each| !remaining.iter().any(|other| is_export_of(each, other)));
        narrow(&mut found, |each| each.is_named("main"));
        // If no file has the function, prefer a broken one: it may be the bot, and will report why.
        narrow(&mut found, |each| {
            looks_for_function && each.outline.is_broken && !all.iter().any(has)
        });
        narrow(&mut found, |each| each.language.is_some());
        narrow(&mut found, |each| !all.iter().any(|other| other.uses(&each.file)));
        narrow(&mut found, |each| each.outline.is_runnable);
        found
    }
}

/// Keeps the items that pass a test, unless none does.
fn narrow<T>(items: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if items.iter().any(&test) {
        items.retain(test);
    }
}

fn has_usual_name(file: &Path) -> bool {
    binary::bare_name(file).eq_ignore_ascii_case("bot") || file.ends_with(cargo::MANIFEST)
}

/// Whether a script is next to a notebook of the same name, which has at least one of its
/// functions. Case, spaces and hyphens are normalised, since Colab changes the name when it exports.
fn is_export_of(script: &Candidate, notebook: &Candidate) -> bool {
    let plain = |file: &Path| binary::bare_name(file).to_lowercase().replace([' ', '-'], "_");
    let functions = &script.outline.functions;
    (suffix(&script.file).as_str(), suffix(&notebook.file).as_str()) == ("py", "ipynb")
        && script.file.parent() == notebook.file.parent()
        && plain(&script.file) == plain(&notebook.file)
        && (functions.is_empty()
            || functions.iter().any(|function| notebook.outline.defines(&[&function.name])))
}
