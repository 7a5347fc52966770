//! Finds the files that may affect how a bot plays.
//!
//! The files that a bot opens cannot be seen without tracing, so every file in a bot's own folder
//! counts. For a single-file bot or a command, the neighbouring files count, except for clearly
//! unrelated ones such as logs.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use ishitori_analysis::plan::BotSource;
use ishitori_analysis::progress::Observer;
use ishitori_runner::languages::is_code;
use ishitori_runner::listing::{entries, file_name, files_within, suffix, text_of};
use ishitori_runner::resolve::ResolvedBot;
use ishitori_runner::spec::BotPaths;
use ishitori_runner::sys::files;

use crate::record::format::HEADER_START;

/// The most files that count in a shared folder and its subfolders.
const MOST_NEIGHBOURS: usize = 250;
/// The suffixes of logs, documents and pictures.
const NOT_DATA: [&str; 10] =
    ["log", "out", "err", "md", "html", "pdf", "png", "jpg", "jpeg", "svg"];
/// A TOML file with one of these keys is a tournament file.
const TOURNAMENT_KEYS: [&str; 3] = ["bot", "bot_dir", "event"];

pub struct BotFiles {
    /// The bot's entry file and adapter, or the files that its command names.
    pub entered: Vec<PathBuf>,
    /// The base folder of the names in `by_name`.
    pub folder: PathBuf,
    /// The bot's other files, and the files that its command names, by name.
    pub by_name: BTreeMap<String, PathBuf>,
    /// For a command, the indices of the words that name files.
    pub hashed_words: Option<Vec<usize>>,
}

/// Lists the files of the bots of one run.
pub struct Lister<'a> {
    /// The bots' entry paths, which never count as neighbouring files of another bot.
    entrants: BTreeSet<PathBuf>,
    /// A cache of the files in each folder, since a thousand bots may share a folder.
    neighbours: HashMap<PathBuf, Vec<PathBuf>>,
    observer: &'a dyn Observer,
}

impl<'a> Lister<'a> {
    pub fn new<'b>(
        bots: impl Iterator<Item = &'b ResolvedBot>,
        observer: &'a dyn Observer,
    ) -> Self {
        let own = |bot: &ResolvedBot| match &bot.source {
            Some(source) => source.readable(),
            None => bot.spec.named_files().into_iter().take(1).collect(),
        };
        let entrants = bots.flat_map(own).map(|path| real(&path)).collect();
        Lister { entrants, neighbours: HashMap::new(), observer }
    }

    pub fn files_of(&mut self, bot: &ResolvedBot) -> BotFiles {
        let source = bot.source.as_ref();
        let entered = source.map_or_else(|| bot.spec.named_files(), |it| it.entered_files());
        let working_folder = source.map_or_else(|| bot.spec.path("."), |it| it.dir.clone());
        let first_parent =
            entered.first().and_then(|file| file.parent()).filter(|_| source.is_none());
        let folder = real(first_parent.unwrap_or(&working_folder));

        let mut files = bot.code_in_use();
        match source.and_then(|source| source.root.as_ref()) {
            Some(root) => files.extend(files_within(root).into_iter().filter(|it| !is_record(it))),
            None => {
                let allowed = bot
                    .spec
                    .sandbox
                    .as_ref()
                    .map(|all| Vec::from_iter(all.iter().map(|it| real(it))));
                let can_read = |file: &&PathBuf| {
                    allowed.as_ref().is_none_or(|all| all.iter().any(|it| file.starts_with(it)))
                };
                for dir in [folder.clone(), real(&working_folder)] {
                    let around = self.neighbours_in(dir).iter().filter(can_read);
                    files.extend(
                        around.filter(|file| !bot.is_compiled() || !is_code(file)).cloned(),
                    );
                }
            }
        }

        let is_entered = |file: &PathBuf| entered.iter().any(|own| real(own) == *file);
        let named = |file: PathBuf| {
            let name = pathdiff::diff_paths(&file, &folder).unwrap_or(file.clone());
            (name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"), file)
        };
        let others = files.iter().map(|file| real(file)).filter(|file| !is_entered(file));
        let mut by_name = BTreeMap::from_iter(others.map(named));
        let mut hashed_words = None;
        if let BotSource::Command(words) = &bot.spec.source {
            let indices = hashed_words.insert(Vec::new());
            for (index, file) in words.iter().map(|word| bot.spec.path(word)).enumerate() {
                if entered.contains(&file) {
                    let mut name = file_name(&file);
                    while by_name.contains_key(&name) {
                        name.push('+');
                    }
                    by_name.insert(name, file);
                    indices.push(index);
                }
            }
        }
        BotFiles { entered, folder, by_name, hashed_words }
    }

    /// The files in a shared folder, followed by the files in its direct subfolders.
    fn neighbours_in(&mut self, dir: PathBuf) -> &[PathBuf] {
        self.neighbours.entry(dir).or_insert_with_key(|dir| {
            // A library in Cargo's target folder has no data beside it.
            if dir.ancestors().any(|above| above.join("CACHEDIR.TAG").exists()) {
                return Vec::new();
            }
            let list = |dir: &PathBuf| entries(dir, |path| !self.entrants.contains(path));
            let (folders, beside): (Vec<_>, Vec<_>) =
                list(dir).into_iter().partition(|it| it.is_dir());
            let all = beside.into_iter().chain(folders.iter().flat_map(list));
            let mut all = all.filter(|file| file.is_file() && may_be_read(file));
            let found = Vec::from_iter(all.by_ref().take(MOST_NEIGHBOURS));
            if all.next().is_some() {
                self.observer.warn(&format!(
                    "only {MOST_NEIGHBOURS} of the files in {} are watched for changes\n\
                     help: give each bot that reads a file a folder of its own",
                    dir.display()
                ));
            }
            found
        })
    }
}

fn may_be_read(file: &Path) -> bool {
    let is_tournament = || {
        let table: toml::Table = text_of(file).parse().unwrap_or_default();
        TOURNAMENT_KEYS.iter().any(|&key| table.contains_key(key))
    };
    match suffix(file).as_str() {
        "toml" => !is_tournament(),
        suffix => !NOT_DATA.contains(&suffix) && !is_record(file),
    }
}

fn is_record(file: &Path) -> bool {
    let start = files::start_of(file, 64).unwrap_or_default();
    encoding_rs::UTF_8.decode(&start).0.starts_with(HEADER_START)
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into())
}
