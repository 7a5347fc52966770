//! What to run for a bot, or for its build.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use ishitori_analysis::plan::EntryKind;

use crate::listing::has_slash;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum LaunchKind {
    /// Uses standard input and output directly, like a line-protocol bot or a compiler.
    #[default]
    Program,
    /// A host process that loads a script or class and calls the bot's function.
    FunctionHost,
    /// A host process that loads a shared library.
    LibraryHost,
}

impl From<LaunchKind> for EntryKind {
    fn from(kind: LaunchKind) -> EntryKind {
        match kind {
            LaunchKind::Program => EntryKind::Program,
            LaunchKind::FunctionHost => EntryKind::Function,
            LaunchKind::LibraryHost => EntryKind::Library,
        }
    }
}

/// A program with all that is needed to start it. No shell is involved.
#[derive(Clone, Default)]
pub struct Launch {
    pub kind: LaunchKind,
    /// A path relative to `dir`, or a name on the PATH.
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// The folder in which it runs.
    pub dir: PathBuf,
    pub env: Vec<(OsString, OsString)>,
    /// Whether it runs from the cache, and so stays as it is when its sources change.
    pub is_built: bool,
    /// What it must be able to read in the sandbox, besides its runtime and the bot's own files.
    pub readable: Vec<PathBuf>,
    /// The folder that it may write to in the sandbox. Without one, it gets an empty folder.
    pub writable: Option<PathBuf>,
}

impl Launch {
    pub fn new(kind: LaunchKind, program: impl Into<PathBuf>, dir: &Path) -> Launch {
        Launch { kind, program: program.into(), dir: dir.into(), ..Launch::default() }
    }

    pub fn program(program: impl Into<PathBuf>, dir: &Path) -> Launch {
        Launch::new(LaunchKind::Program, program, dir)
    }

    pub fn arg(self, argument: impl Into<OsString>) -> Launch {
        self.args([argument])
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Launch {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    pub fn with_env(mut self, key: &str, value: impl Into<OsString>) -> Launch {
        self.env.push((key.into(), value.into()));
        self
    }

    pub fn reading(mut self, paths: impl IntoIterator<Item = PathBuf>) -> Launch {
        self.readable.extend(paths);
        self
    }

    /// Marks the launch as running a build's output, and makes the build's `folder` readable.
    pub fn built_in(self, folder: &Path) -> Launch {
        Launch { is_built: true, ..self.reading([folder.into()]) }
    }

    /// The program and its arguments.
    pub fn words(&self) -> Vec<OsString> {
        [self.program.clone().into()].into_iter().chain(self.arguments.iter().cloned()).collect()
    }

    /// The program's file, if it is given by its path.
    pub fn program_file(&self) -> Option<PathBuf> {
        let path = self.dir.join(&self.program);
        has_slash(&self.program).then(|| std::path::absolute(&path).unwrap_or(path))
    }
}
