//! Which file of a folder is its bot.

use std::path::{Path, PathBuf};

use anyhow::Result;
use ishitori_analysis::asking::Fault;
use ishitori_analysis::text::{list_some, quoted};

use super::candidate::Candidate;
use super::inspector::Inspector;
use crate::listing::{DEEPEST, entries, file_name, files_within, suffix};
use crate::players::languages::{self, Language, WHAT_COUNTS, cargo};
use crate::players::launch::{binary, is_library_file};

/// How many files of one folder are looked into.
const MOST_CANDIDATES: usize = 100;
const SETUP_NAMES: [&str; 2] = ["setup_bot", "setupBot"];
const ARCHIVES: [&str; 7] = ["rar", "7z", "tar", "gz", "tgz", "xz", "zip"];

/// What the entry of a folder is looked for by.
pub struct Search<'a> {
    pub root: &'a Path,
    /// The function that the user has named.
    pub function: Option<&'a str>,
    /// Whether the usual function will do.
    pub may_be_usual: bool,
    /// An adapter's file, which is no candidate, and its language, which every candidate has.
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

/// Why a folder has no entry.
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

impl Search<'_> {
    /// Every file that could be the entry.
    pub fn all(&self) -> Vec<PathBuf> {
        files_within(self.root).into_iter().filter(|file| self.admits(file)).collect()
    }

    /// The likeliest entries. The folder has an entry if there is exactly one.
    pub fn likeliest(&self) -> Result<Vec<PathBuf>> {
        let all = self.all();

        // Most folders are settled without starting any tool.
        if all.len() <= 1 {
            return Ok(all);
        }
        if let Some(file) = self.named_bot(&all) {
            return Ok(vec![file]);
        }
        let found = self.within(self.root, DEEPEST)?;
        Ok(found.into_iter().map(|candidate| candidate.file).collect())
    }

    /// The one file at the top that is named `bot`, if no function or manifest could outweigh that.
    fn named_bot(&self, all: &[PathBuf]) -> Option<PathBuf> {
        let at_top = || all.iter().filter(|file| file.parent() == Some(self.root));
        let is_open =
            self.function.is_some() || at_top().any(|file| file.ends_with(cargo::MANIFEST));
        let named = at_top().filter(|file| binary::bare_name(file).eq_ignore_ascii_case("bot"));
        match Vec::from_iter(named)[..] {
            [only] if !is_open => Some(only.clone()),
            _ => None,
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

    /// The folders below are searched only if no file of this one looks like the bot.
    fn within(&self, dir: &Path, depth: usize) -> Result<Vec<Candidate>> {
        let mut usual = ["bot.py", cargo::MANIFEST].into_iter().map(|name| dir.join(name));
        if let Some(file) = usual.find(|file| self.admits(file)) {
            let outline = Default::default();
            return Ok(vec![Candidate { language: languages::of(&file), file, outline }]);
        }
        let (folders, mut files): (Vec<_>, Vec<_>) =
            entries(dir, |_| true).into_iter().partition(|path| path.is_dir());
        files.retain(|file| self.admits(file));
        files.truncate(MOST_CANDIDATES);
        let mut found = self.inspector.candidates(files)?;
        for candidate in &mut found {
            candidate.outline.may_be_program &= self.may_be_usual && self.adapter.is_none();
            self.inspector.confirm_program(candidate, Some(self.root))?;
        }
        let looks_like_bot = |each: &Candidate| {
            each.is_named("bot")
                || each.is_named("main")
                || self.plays(each)
                || each.outline.may_be_program
        };
        if depth > 0 && !found.iter().any(looks_like_bot) {
            for folder in folders.iter().filter(|folder| !folder.is_symlink()) {
                found.extend(self.within(folder, depth - 1)?);
            }
        }
        Ok(self.narrow(found))
    }

    /// Whether a file has the function that would play. Behind an adapter that is not known.
    fn plays(&self, candidate: &Candidate) -> bool {
        self.adapter.is_none()
            && (candidate.has(self.function) || self.may_be_usual && candidate.has(None))
    }

    fn narrow(&self, all: Vec<Candidate>) -> Vec<Candidate> {
        let is_program = |each: &Candidate| each.outline.may_be_program;
        let any_plays = all.iter().any(|each| self.plays(each) || is_program(each));
        // Each test narrows the candidates, unless none passes it.
        let tests: [&dyn Fn(&Candidate) -> bool; 7] = [
            &|each| self.function.is_some() && self.adapter.is_none() && each.has(self.function),
            &|each| each.is_named("bot"),
            &|each| each.is_named("main"),
            &|each| self.plays(each) || is_program(each),
            // If no file plays, one that cannot be read may be meant, and will say what is wrong.
            &|each| !any_plays && self.adapter.is_none() && each.outline.is_broken,
            &|each| each.language.is_some(),
            &|each| !all.iter().any(|other| other.uses(&each.file)),
        ];
        let mut found: Vec<&Candidate> = all.iter().collect();
        for test in tests {
            if found.iter().any(|each| test(each)) {
                found.retain(|each| test(each));
            }
        }
        // A game for people, or a test, gives way to the one file beside it that has the function.
        let function = self.function.filter(|_| all.iter().any(|each| each.has(self.function)));
        let definers: Vec<&Candidate> =
            all.iter().filter(|each| self.adapter.is_none() && each.defines(function)).collect();
        if let ([chosen], [definer]) = (&found[..], &definers[..])
            && !chosen.is_named("bot")
            && chosen.language.is_some()
            && chosen.file.parent() == definer.file.parent()
            && !is_program(chosen)
            && !(self.plays(chosen) && chosen.outline.has(&SETUP_NAMES))
        {
            found = definers;
        }
        found.into_iter().cloned().collect()
    }
}
