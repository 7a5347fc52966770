//! The input to grading: the submissions, the assignment and the options.

use std::path::{Path, PathBuf};

use ishitori_analysis::course::{Assignment, Layout};
use ishitori_analysis::plan::{BotSpec, UserIds};
use ishitori_analysis::policy::Sampling;

use crate::download::NameEncoding;

pub struct Request<'a> {
    /// A student's work in a later item replaces their work in an earlier one. The list may be
    /// empty in an update.
    pub submissions: Vec<Submissions<'a>>,
    pub layout: Option<Layout>,
    pub encoding: NameEncoding,

    pub assignment: Assignment,
    pub assignment_file: Option<&'a Path>,
    pub stated: ExplicitSettings,
    pub protection: Protection,
    pub sampling: Sampling,
    pub is_anonymous: bool,

    /// The folder of grades. One submission needs none.
    pub out: Option<&'a Path>,
    pub is_update: bool,
    pub is_dry_run: bool,
    /// The course's sheet to fill in, and the title of its column for the grades.
    pub sheet: Option<&'a Path>,
    pub column: Option<&'a str>,
    /// Whether to overwrite grades in the sheet that the referee did not write.
    pub overwrites_grades: bool,
}

pub enum Submissions<'a> {
    /// A course's download, or a folder or an archive of submissions.
    Class(&'a Path),
    One(&'a Path),
    /// The bots of a tournament file.
    Listed(Vec<BotSpec>),
}

/// Which settings a key or a flag gave explicitly. An update takes the others from the folder.
#[derive(Clone, Default)]
pub struct ExplicitSettings {
    /// For each part, whether its measure was given.
    pub measures: Vec<bool>,
    pub hints: bool,
}

/// How submissions are isolated from the teacher's files.
#[derive(Clone)]
pub struct Protection {
    /// The paths that bots may read besides their own files, or `None` for no sandbox.
    pub sandbox: Option<Vec<PathBuf>>,
    /// The user that bots run as if the sandbox is unavailable.
    pub fallback_user: Option<UserIds>,
}

impl Submissions<'_> {
    pub(super) fn path(&self) -> Option<&Path> {
        match self {
            Submissions::Class(path) | Submissions::One(path) => Some(path),
            Submissions::Listed(_) => None,
        }
    }
}
