//! Chooses which files to link into a bot, from their symbols and includes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ishitori_analysis::asking::{Fault, Stop};
use ishitori_analysis::sorting::Sort;
use ishitori_analysis::text::quoted;

use super::compiler::Compiler;
use super::unit::{CHOOSE, MAIN, Unit};
use crate::languages::source::Source;
use crate::listing::{files_within, suffix};

pub const SUFFIXES: [&str; 4] = ["c", "cc", "cpp", "cxx"];

/// The compiled files of a bot.
#[derive(Default)]
pub struct Selection {
    /// The units to link. The adapter and the entry file come first.
    pub units: Vec<Unit>,
    /// Compile errors of the other files. They matter only if the bot needs those files.
    pub failures: Vec<Fault>,
    /// Every file that affected the selection, whether it was read or only looked for.
    pub inputs: BTreeSet<PathBuf>,
}

/// The C and C++ source files in a bot's own folder.
fn within_folder(source: &Source) -> Vec<PathBuf> {
    let all = source.root.iter().flat_map(|root| files_within(root));
    all.filter(|file| SUFFIXES.contains(&suffix(file).as_str())).collect()
}

impl Selection {
    pub fn of(source: &Source, compiler: &mut Compiler) -> Result<Selection, Stop> {
        let mut selection = Selection::default();
        if let Some(adapter) = &source.adapter {
            selection.units.push(compiler.compile_adapter(adapter)?);
        }
        // An adapter may include its program, to reach what is `static` there.
        if let Some(entry) = &source.entry
            && !selection.units.iter().any(|adapter| includes(adapter, entry))
        {
            selection.units.push(compiler.compile(entry)?);
        }
        let mut others = selection.compile_others(source, compiler)?;
        let included: Vec<PathBuf> =
            selection.units.iter().chain(&others).flat_map(|unit| unit.includes.clone()).collect();
        others.retain(|unit| !included.iter().any(|file| is_same_file(file, &unit.source)));
        match source.entry {
            Some(_) => selection.add_all_but_rivals(others),
            None => selection.add_what_is_needed(others, source)?,
        }
        Ok(selection)
    }

    /// Compiles the other files in the bot's folder, and the source file of each included header.
    fn compile_others(
        &mut self,
        source: &Source,
        compiler: &mut Compiler,
    ) -> Result<Vec<Unit>, Stop> {
        let mut tried: BTreeSet<PathBuf> =
            source.entered_files().iter().flat_map(|file| file.canonicalize()).collect();
        let mut waiting = within_folder(source);
        waiting.extend(self.units.iter().flat_map(code_of_headers));
        self.inputs.extend(self.units.iter().flat_map(|unit| unit.includes.clone()));
        let mut others = Vec::new();
        while let Some(file) = waiting.pop() {
            if !self.is_entered(&file) {
                self.inputs.insert(file.clone());
            }
            if !file.is_file() || !tried.insert(file.canonicalize()?) {
                continue;
            }
            match compiler.compile(&file) {
                Ok(unit) => {
                    waiting.extend(code_of_headers(&unit));
                    self.inputs.extend(unit.includes.iter().cloned());
                    others.push(unit);
                }
                Err(stop) => self.failures.push(stop.into_fault().map_err(Stop::Halt)?),
            }
        }
        others.order_by(|a, b| a.source.cmp(&b.source));
        Ok(others)
    }

    fn is_entered(&self, file: &Path) -> bool {
        self.units.iter().any(|unit| unit.source == file)
    }

    /// Adds all files but those that define `main` or a second `ishitori_choose`.
    fn add_all_but_rivals(&mut self, others: Vec<Unit>) {
        let has_choose = self.has(CHOOSE);
        let is_rival = |unit: &Unit| unit.has(MAIN) || has_choose && unit.has(CHOOSE);
        self.units.extend(others.into_iter().filter(|unit| !is_rival(unit)));
    }

    /// Adds, transitively, each file that defines a symbol which the selected files need.
    fn add_what_is_needed(&mut self, mut others: Vec<Unit>, source: &Source) -> Result<(), Fault> {
        let mut next = 0;
        while let Some(needs) = self.units.get(next).map(|unit| unit.needs.clone()) {
            for symbol in needs {
                if self.has(&symbol) {
                    continue;
                }
                let mut providers = others.extract_if(.., |unit| unit.has(&symbol));
                let provider = providers.next();
                if let (Some(first), Some(second)) = (&provider, providers.next()) {
                    let [first, second] =
                        [first, &second].map(|unit| quoted(&source.name_of(&unit.source)));
                    return Err(Fault::failure(
                        format!("both {first} and {second} define {}", quoted(&symbol)),
                        "enter the file that plays, in place of its folder",
                    )
                    .but_for_student("hand in only one of the two"));
                }
                self.units.extend(provider);
            }
            next += 1;
        }
        Ok(())
    }

    pub fn has(&self, symbol: &str) -> bool {
        self.units.iter().any(|unit| unit.has(symbol))
    }
}

/// The possible source files for a unit's headers, such as `a.c` for `a.h`. They need not exist.
fn code_of_headers(unit: &Unit) -> Vec<PathBuf> {
    let with_each_suffix = |header: &PathBuf| SUFFIXES.map(|suffix| header.with_extension(suffix));
    unit.includes.iter().flat_map(with_each_suffix).collect()
}

fn includes(unit: &Unit, file: &Path) -> bool {
    unit.includes.iter().any(|included| is_same_file(included, file))
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    first
        .canonicalize()
        .is_ok_and(|first| second.canonicalize().is_ok_and(|second| first == second))
}
