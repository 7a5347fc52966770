//! A compiled file, and the symbols that it has and needs.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use object::{Object, ObjectSymbol, SymbolKind};

use crate::os::linker::SYMBOL_PREFIX;
use crate::players::languages::outline::{Function, Outline};

pub const CHOOSE: &str = "ishitori_choose";
pub const MAIN: &str = "main";
/// How the symbols of C++ begin.
const MANGLED: &str = "_Z";

#[derive(Default)]
pub struct Unit {
    pub source: PathBuf,
    pub object: PathBuf,
    /// The bot's files that the compiler has read for it, beside the source.
    pub includes: Vec<PathBuf>,
    /// The symbols that no other file may define too.
    pub defines: BTreeSet<String>,
    pub needs: BTreeSet<String>,
    /// Its functions, the inline ones too.
    functions: Vec<String>,
    /// Whether its compiled strings have the word that begins the line protocol.
    says_ready: bool,
}

impl Unit {
    /// An object file that cannot be read has no symbols, and the linker then says why.
    pub fn read(source: PathBuf, object: PathBuf, includes: Vec<PathBuf>) -> Unit {
        let bytes = fs::read(&object).unwrap_or_default();
        let says_ready = memchr::memmem::find(&bytes, b"ready").is_some();
        let mut unit = Unit { source, object, includes, says_ready, ..Unit::default() };
        let Ok(file) = object::File::parse(&*bytes) else { return unit };
        for symbol in file.symbols().filter(|symbol| symbol.is_global()) {
            let name = symbol.name().unwrap_or("");
            let name = name.strip_prefix(SYMBOL_PREFIX).unwrap_or(name).to_owned();
            if symbol.is_undefined() {
                unit.needs.insert(name);
                continue;
            } else if symbol.kind() == SymbolKind::Text {
                unit.functions.push(name.clone());
            }
            if !symbol.is_weak() && !symbol.is_common() || name == CHOOSE {
                unit.defines.insert(name);
            }
        }
        unit
    }

    pub fn has(&self, symbol: &str) -> bool {
        self.defines.contains(symbol)
    }

    pub fn outline(&self) -> Outline {
        let mut functions: Vec<Function> =
            self.functions.iter().filter_map(|symbol| function_of(symbol)).collect();
        // A constructor has several symbols.
        functions.dedup();
        Outline {
            functions,

            may_be_program: self.has(MAIN) && self.says_ready,
            ..Outline::default()
        }
    }
}

/// The function that a symbol stands for, unless it is `main` or the standard library's.
fn function_of(symbol: &str) -> Option<Function> {
    let demangled = cpp_demangle::Symbol::new(symbol).ok().and_then(|found| found.demangle().ok());
    let Some((name, rest)) = demangled.as_deref().and_then(|text| text.split_once('(')) else {
        let is_own = symbol != MAIN && !symbol.starts_with(MANGLED);
        return is_own.then(|| Function { name: symbol.into(), parameters: None });
    };
    let is_own = !name.contains("std::") && !name.contains("__") && !name.starts_with("operator");
    let parameters = rest.rsplit_once(')').map(|(parameters, _)| parameters.to_owned());
    let without_abi_tag = name.split_once("[abi:").map_or(name, |(name, _)| name);
    is_own.then(|| Function { name: without_abi_tag.into(), parameters })
}
