//! A file that may be a bot.

use std::path::{Path, PathBuf};

use crate::players::languages::{Language, Outline};
use crate::players::launch::binary::bare_name;

#[derive(Clone)]
pub struct Candidate {
    pub file: PathBuf,
    /// `None` for a built library or program, whose outline is empty.
    pub language: Option<&'static Language>,
    pub outline: Outline,
}

impl Candidate {
    /// Whether its name, without the suffix, is this one in any letter case.
    pub fn is_named(&self, name: &str) -> bool {
        bare_name(&self.file).eq_ignore_ascii_case(name)
    }

    /// Whether it has a function or, without one, the usual one.
    pub fn has(&self, function: Option<&str>) -> bool {
        self.outline.has(&self.names(function))
    }

    /// Whether that function's own code is in it.
    pub fn defines(&self, function: Option<&str>) -> bool {
        self.outline.defines(&self.names(function))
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
