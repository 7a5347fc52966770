//! Which files make up a bot, and their hashes.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use ishitori_analysis::plan::{Bot, BotSource};

use super::bot_paths::{BotPaths, is_library_file};
use super::source::{Source, suffix};
use crate::os::files;

#[derive(Default)]
pub struct OwnFiles {
    /// Those of the fingerprint.
    pub main: Vec<PathBuf>,
    /// By name: the files that a command names, its script's modules, and those that code names.
    pub others: BTreeMap<String, PathBuf>,
    /// For a command, which of its words name one of those.
    words: Option<Vec<usize>>,
}

impl OwnFiles {
    pub fn of(bot: &Bot) -> OwnFiles {
        let (source, named) = match &bot.source {
            BotSource::Source(path) => (Source::locate(bot, path).ok(), None),
            _ => {
                let named = bot.named_files();
                (named.first().map(|first| Source::loose(first)), Some(named))
            }
        };
        let Some(source) = source else { return OwnFiles::default() };
        let code = source.code();
        let (data, main) = (source.data(&code), named.unwrap_or_else(|| code.clone()));
        let name = |file: &Path| {
            file.strip_prefix(source.dir()).unwrap_or(file).to_string_lossy().into_owned()
        };
        let others = code.into_iter().chain(data).filter(|file| !main.contains(file));
        let mut own = OwnFiles {
            others: others.map(|file| (name(&file), file)).collect(),
            main,
            words: None,
        };
        if let BotSource::Command(words) = &bot.source {
            let named: Vec<usize> =
                (0..words.len()).filter(|&at| own.main.contains(&bot.path(&words[at]))).collect();
            for path in named.iter().map(|&at| bot.path(&words[at])) {
                let mut name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                while own.others.contains_key(&name) {
                    name.push('+');
                }
                own.others.insert(name, path);
            }
            own.words = Some(named);
        }
        own
    }

    /// Fills in a bot's `fingerprint` and `files`.
    pub fn hash_into(&self, bot: &mut Bot) -> io::Result<()> {
        bot.fingerprint = (!self.main.is_empty()).then(|| files::hash(&self.main)).transpose()?;
        bot.hashed_words.clone_from(&self.words);
        let without = |at| [&self.main[..at], &self.main[at + 1..]].concat();
        let fewer = (0..if self.words.is_some() { self.main.len() } else { 0 })
            .map(without)
            .filter(|fewer| !fewer.is_empty());
        bot.earlier_fingerprints = fewer.flat_map(|fewer| files::hash(&fewer)).collect();
        let hash = |(name, file): (&String, &PathBuf)| {
            Some((name.clone(), files::hash(std::slice::from_ref(file)).ok()?))
        };
        bot.files = self.others.iter().filter_map(hash).collect();
        Ok(())
    }
}

pub fn is_code(file: &Path) -> bool {
    let scripts = ["sh", "rb", "pl", "lua", "jar", "php", "r", "jl", "ts"];
    super::languages::of(file).is_some()
        || is_library_file(file)
        || super::binary::is_program(file)
        || scripts.contains(&suffix(file).as_str())
}
