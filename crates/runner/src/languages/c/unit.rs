//! An object file, with its defined and undefined symbols.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use object::{Object, ObjectComdat, ObjectSymbol, SymbolKind};

use crate::languages::outline::{Function, Outline};
use crate::sys::conventions::SYMBOL_PREFIX;

pub const CHOOSE: &str = "ishitori_choose";
pub const MAIN: &str = "main";
/// The prefix of mangled C++ symbols.
const MANGLED: &str = "_Z";

#[derive(Default)]
pub struct Unit {
    pub source: PathBuf,
    pub object: PathBuf,
    /// The bot's files that the source includes, directly or indirectly.
    pub includes: Vec<PathBuf>,
    /// The strong symbols, which no other file may also define.
    pub defines: BTreeSet<String>,
    pub needs: BTreeSet<String>,
    /// The symbols of its functions, including inline functions.
    functions: Vec<String>,
}

impl Unit {
    /// An object file that cannot be read has no symbols, and the linker then says why.
    pub fn read(source: PathBuf, object: PathBuf, includes: Vec<PathBuf>) -> Unit {
        let bytes = fs::read(&object).unwrap_or_default();

        let mut unit = Unit { source, object, includes, ..Unit::default() };
        let Ok(file) = object::File::parse(&*bytes) else { return unit };
        // In Windows object files, COMDAT groups take the place of weak symbols.
        let mergeable: BTreeSet<&str> = file.comdats().flat_map(|group| group.name()).collect();
        for symbol in file.symbols().filter(|symbol| symbol.is_global()) {
            let name = symbol.name().unwrap_or("");
            let name = name.strip_prefix(SYMBOL_PREFIX).unwrap_or(name).to_owned();
            if symbol.is_undefined() {
                unit.needs.insert(name);
                continue;
            } else if symbol.kind() == SymbolKind::Text {
                unit.functions.push(name.clone());
            }
            if !symbol.is_weak() && !symbol.is_common() && !mergeable.contains(&*name)
                || name == CHOOSE
            {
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
        Outline { functions, is_runnable: self.has(MAIN), ..Outline::default() }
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
