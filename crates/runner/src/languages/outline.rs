//! What a source file defines and imports, according to its language's parser, compiler or runtime.

use std::path::PathBuf;

use ishitori_analysis::asking::Fault;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outline {
    /// Its functions, and its methods as `Class.method`.
    pub functions: Vec<Function>,
    /// Other names at its top level, which may be functions too.
    pub variables: Vec<String>,
    /// The names that it imports from other files.
    pub borrowed: Vec<String>,
    /// The files that it imports or includes.
    pub uses: Vec<PathBuf>,
    /// Whether it can be run as a program. A script always can, and other code if it has a `main`.
    pub is_runnable: bool,
    /// Whether its name shadows a standard module that bots commonly import.
    pub hides_a_module: bool,
    /// Whether it does not compile or load, so that some of its functions may be missing here.
    pub is_broken: bool,
    /// Why it could not be read, if this machine lacks the tools of its language.
    #[serde(skip)]
    pub missing_tool: Option<Fault>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    /// The parameter list as written, without parentheses. `None` if the compiler omits it.
    pub parameters: Option<String>,
}

impl Outline {
    pub fn broken() -> Outline {
        Outline { is_broken: true, ..Outline::default() }
    }

    /// Parses the outlines that a tool has printed, one JSON line each, and skips its other output.
    pub(super) fn read_all(printed: &str) -> Vec<Outline> {
        printed.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// Whether the file itself defines a function with one of these names.
    pub fn defines(&self, names: &[&str]) -> bool {
        let functions = self.functions.iter().map(|function| &function.name);
        functions.chain(&self.variables).any(|own| names.iter().any(|name| is_within(name, own)))
    }

    /// Whether the file defines or imports a function with one of these names.
    pub fn has(&self, names: &[&str]) -> bool {
        self.defines(names)
            || self.borrowed.iter().any(|own| names.iter().any(|name| is_within(name, own)))
    }
}

/// Whether a wanted name is `own`, or a method of it.
fn is_within(wanted: &str, own: &str) -> bool {
    wanted.strip_prefix(own).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
