//! Outlines files that may be bots, using their languages' own tools.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use ishitori_analysis::progress::Unobserved;

use crate::languages::{self, Language, Outline};
use crate::launch::Spawner;
use crate::launch::binary::bare_name;
use crate::process::BotState;
use crate::sandbox;

/// Inspects the files of one folder, with no more privileges than its bots will have.
pub struct Inspector {
    pub(super) spawner: Spawner,
    /// If building or running a file is needed but forbidden, the error is [`NeedsRunning`].
    pub(super) may_run: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("only building or running its files can tell which is the entry")]
pub struct NeedsRunning;

impl Inspector {
    /// `sandbox` is `None` to run unconfined, or else the paths that may be read besides `folder`.
    pub fn new(folder: &Path, sandbox: Option<&[PathBuf]>) -> Result<Inspector> {
        if sandbox.is_some() {
            sandbox::self_test()?;
        }
        let state = BotState::new(folder.display().to_string(), Arc::new(Unobserved), None);
        let sandbox = sandbox.map(|allowed| [allowed, &[folder.into()]].concat());
        Ok(Inspector {
            spawner: Spawner {
                state,
                sandbox,
                user: None,
                copied_folder: None,
                own_folders: Vec::new(),
            },
            may_run: true,
        })
    }

    /// Makes a candidate of each file, and outlines the source files with one call per language.
    pub(super) fn candidates(&self, files: Vec<PathBuf>) -> Result<Vec<Candidate>> {
        let unread = |file: PathBuf| Candidate {
            language: languages::of(&file),
            outline: Outline::default(),
            file,
        };
        let mut candidates: Vec<Candidate> = files.into_iter().map(unread).collect();
        let mut done = Vec::new();
        for language in candidates.iter().filter_map(|each| each.language).collect::<Vec<_>>() {
            if done.contains(&language) {
                continue;
            }
            ensure!(self.may_run || languages::is_only_parsed(language), NeedsRunning);
            done.push(language);
            let own: Vec<&mut Candidate> =
                candidates.iter_mut().filter(|each| each.language == Some(language)).collect();
            let files: Vec<PathBuf> = own.iter().map(|each| each.file.clone()).collect();
            for (candidate, outline) in
                own.into_iter().zip(language.outlines(&files, &self.spawner)?)
            {
                candidate.outline = outline;
            }
        }
        Ok(candidates)
    }
}

/// A file that may be a bot.
#[derive(Clone)]
pub struct Candidate {
    pub file: PathBuf,
    /// `None` for a built library or program, whose outline is empty.
    pub language: Option<&'static Language>,
    pub outline: Outline,
}

impl Candidate {
    /// Whether the file's name, without its suffix, equals `name`, ignoring case.
    pub fn is_named(&self, name: &str) -> bool {
        bare_name(&self.file).eq_ignore_ascii_case(name)
    }

    /// Whether the file defines or imports `function` or, for `None`, one with a default name.
    pub fn has(&self, function: Option<&str>) -> bool {
        self.outline.has(&self.names(function))
    }

    /// Like `has`, but an imported function does not count.
    pub fn defines(&self, function: Option<&str>) -> bool {
        self.outline.defines(&self.names(function))
    }

    /// Whether a class in the file has a method named `function`, or with a default name for
    /// `None`.
    pub fn has_as_method(&self, function: Option<&str>) -> bool {
        let mut methods = self.outline.functions.iter().filter_map(|it| it.name.rsplit_once('.'));
        methods.any(|(_, method)| self.names(function).contains(&method))
    }

    fn names<'a>(&self, function: Option<&'a str>) -> Vec<&'a str> {
        match self.language {
            Some(language) if language.takes_named_function && function.is_some() => {
                Vec::from_iter(function)
            }
            Some(language) => language.usual_functions.to_vec(),
            None => Vec::new(),
        }
    }

    /// Whether it imports or includes a file, or anything within a folder.
    pub fn uses(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        let is_within =
            |file: &PathBuf| file.canonicalize().is_ok_and(|file| file.starts_with(&path));
        self.outline.uses.iter().any(is_within)
    }
}
