//! What a file of source has, as its language's own parser, compiler or runtime tells.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outline {
    /// Its functions, and its methods as `Class.method`.
    pub functions: Vec<Function>,
    /// Other names at its top level, which may be functions too.
    pub variables: Vec<String>,
    /// The names that it has from other files.
    pub borrowed: Vec<String>,
    /// The files that it imports or includes.
    pub uses: Vec<PathBuf>,
    /// Whether it has what the line protocol needs. Only a rehearsal can tell that it speaks it.
    pub may_be_program: bool,
    /// Whether it is named like a standard module that bots commonly import.
    pub hides_a_module: bool,
    /// Whether it does not compile or load, so that some of its functions may be missing here.
    pub is_broken: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    /// As they are written, without brackets. `None` if the compiler does not tell them.
    pub parameters: Option<String>,
}

impl Outline {
    pub fn broken() -> Outline {
        Outline { is_broken: true, ..Outline::default() }
    }

    /// The outlines that a tool has printed, as a line of JSON each, among its other output.
    pub(super) fn read_all(printed: &str) -> Vec<Outline> {
        printed.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// Whether the code of a function with one of these names is in the file.
    pub fn defines(&self, names: &[&str]) -> bool {
        let functions = self.functions.iter().map(|function| &function.name);
        functions.chain(&self.variables).any(|own| names.iter().any(|name| is_within(name, own)))
    }

    /// Whether it defines such a function, or has it from another file.
    pub fn has(&self, names: &[&str]) -> bool {
        self.defines(names)
            || self.borrowed.iter().any(|own| names.iter().any(|name| is_within(name, own)))
    }
}

/// Whether a wanted name is `own`, or a method of it.
fn is_within(wanted: &str, own: &str) -> bool {
    wanted.strip_prefix(own).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
