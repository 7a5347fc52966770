//! A bot that is given as source: its entry, and the other files that are its own.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use ishitori_analysis::asking::Fault;
use ishitori_analysis::plan::{Bot, Word};
use walkdir::WalkDir;

use super::bot_paths::BotPaths;
use super::entry::{empty_folder, entry_of};
use super::languages::{self, Language};
use crate::os::files;
use crate::players::languages::cargo;

/// How much of a file is searched for imports and names.
const LONGEST_TEXT: u64 = 4 << 20;
/// How many entries of a folder are looked at, and how deep.
const MOST_FILES: usize = 10_000;
pub(super) const DEEPEST: usize = 12;

pub const WHAT_COUNTS: &str = "a bot is a .py, .js, .java, .c or .cpp file, a Cargo package, a \
                               built library or program, or a folder with one of these";

pub struct Source {
    /// The file that is run or built.
    pub entry: PathBuf,
    /// The same, as a path from the bot's `dir`.
    pub written: Word,
    /// The folder that is the bot's alone. A loose file has none.
    pub root: Option<PathBuf>,
    /// `None` for what is built already.
    pub language: Option<&'static Language>,
    pub function: Option<String>,
}

impl Source {
    pub fn locate(bot: &Bot, path: &Word) -> Result<Source, Fault> {
        let (given, function) = (bot.path(path), bot.function.clone());
        let (entry, written, root) = if given.is_dir() {
            let entry =
                entry_of(&given, function.as_deref())?.ok_or_else(|| empty_folder(&given))?;
            let written = path.0.join(entry.strip_prefix(&given).unwrap_or(&entry));
            (entry, written, Some(given))
        } else if given.is_file() {
            let root =
                given.parent().filter(|_| given.ends_with(cargo::MANIFEST)).map(Path::to_owned);
            (given, path.0.clone(), root)
        } else {
            return Err(Fault::failure(
                format!("the file {} does not exist", given.display()),
                "correct its path",
            ));
        };
        let written =
            if Word::from(&written).has_slash() { written } else { Path::new(".").join(written) };
        Ok(Source {
            language: languages::of(&entry),
            entry,
            written: written.into(),
            root,
            function,
        })
    }

    /// A file that is entered by itself.
    pub fn loose(entry: &Path) -> Source {
        Source {
            entry: entry.into(),
            written: entry.into(),
            root: None,
            language: languages::of(entry),
            function: None,
        }
    }

    /// Whether a file lies within what was entered, wherever its links lead.
    pub fn holds(&self, file: &Path) -> bool {
        let own = self.root.as_ref().unwrap_or(&self.entry).canonicalize();
        file.canonicalize().is_ok_and(|file| own.is_ok_and(|own| file.starts_with(own)))
    }

    /// The folder of its entry, in which it runs.
    pub fn dir(&self) -> &Path {
        self.entry.parent().unwrap_or(&self.entry)
    }

    pub fn file_name(&self) -> String {
        self.entry.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The entry, and then all that it imports, directly or through others.
    pub fn imported(&self) -> Vec<PathBuf> {
        let (mut found, mut next) = (vec![self.entry.clone()], 0);
        let mut seen = BTreeSet::from_iter(self.entry.canonicalize());
        while let (Some(language), Some(file)) = (self.language, found.get(next).cloned()) {
            let named = (language.imports)(&file, &text_of(&file), self.dir()).into_iter();
            let new = |file: &PathBuf| {
                file.is_file() && file.canonicalize().is_ok_and(|real| seen.insert(real))
            };
            found.extend(named.filter(new).take(MOST_FILES.saturating_sub(found.len())));
            next += 1;
        }
        found
    }

    /// Its code: what it [imports](Self::imported), and all of its language in its folder.
    pub fn code(&self) -> Vec<PathBuf> {
        let mut code = self.imported();
        let seen = BTreeSet::from_iter(code.iter().flat_map(|file| file.canonicalize()));
        let is_new = |file: &PathBuf| {
            self.language.is_some_and(|language| language.owns(file))
                && file.canonicalize().is_ok_and(|real| !seen.contains(&real))
        };
        code.extend(self.root.iter().flat_map(|root| files_within(root)).filter(is_new));
        code
    }

    /// The text of what it imports, all in one.
    pub fn text(&self) -> String {
        self.imported().iter().map(|file| text_of(file) + "\n").collect()
    }

    /// The other files near it that its code names. It may read them, or write them.
    pub fn data(&self, code: &[PathBuf]) -> Vec<PathBuf> {
        let Some(language) = self.language else { return Vec::new() };
        let text: String = code.iter().map(|file| text_of(file)).collect();
        let is_data = |file: &Path| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let is_named = |quote| text.contains(&format!("{name}{quote}"));
            !language.owns(file) && ['"', '\'', '`'].into_iter().any(is_named) && file.is_file()
        };
        match &self.root {
            Some(root) => files_within(root).into_iter().filter(|file| is_data(file)).collect(),
            None => entries(self.dir(), is_data),
        }
    }
}

/// A file's suffix, in lower case.
pub fn suffix(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A file as text, or nothing if it cannot be read.
pub fn text_of(file: &Path) -> String {
    let bytes = files::start_of(file, LONGEST_TEXT).unwrap_or_default();
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}

/// Whether tools put it there, and no author.
fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.')
        || ["__pycache__", "__MACOSX", "node_modules"].contains(&&*name)
        || ["pyvenv.cfg", "CACHEDIR.TAG"].iter().any(|mark| path.join(mark).exists())
}

/// What an author has put in a folder, in order of name. Only the `wanted` are looked up on
/// the disk, since each of a thousand bots may ask about the folder that they share.
pub fn entries(dir: &Path, wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let all = fs::read_dir(dir).into_iter().flatten().flatten().take(MOST_FILES);
    let mut entries: Vec<PathBuf> =
        all.map(|entry| entry.path()).filter(|path| wanted(path) && !is_litter(path)).collect();
    entries.sort();
    entries
}

/// The files that an author has put in a folder or below it.
pub fn files_within(root: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(root).max_depth(DEEPEST).sort_by_file_name().into_iter();
    let walk = walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry.path()));
    walk.flatten()
        .take(MOST_FILES)
        .map(|entry| entry.into_path())
        .filter(|path| path.is_file())
        .collect()
}
