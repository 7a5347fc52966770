//! Building C or C++ into a library or a program.

use std::path::{Path, PathBuf};

use ishitori_analysis::asking::{FailureCause, Fault, Stop};
use ishitori_analysis::plan::ScriptKind;

use super::compiler::{BUILD_TIME, Compiler, compiler, header, is_cpp};
use super::selection::{SUFFIXES, Selection};
use super::unit::{CHOOSE, MAIN};
use crate::languages::cache::{BuildKey, cached};
use crate::languages::language::{Adapters, Language, Launches};
use crate::languages::outline::Outline;
use crate::languages::source::Source;
use crate::languages::tools::{LIBRARY_FILE, PROGRAM_FILE, build_key, shebang_launch, start_built};
use crate::launch::Spawner;
use crate::listing::{file_name, files_within, text_of};
use crate::sys::conventions;

const DEFAULTS: &str = include_str!("../../../hosts/c/defaults.c");
const CLOCK_SEED: &str = include_str!("../../../hosts/c/clock_seed.c");

const OUTLINE_FILE: &str = "outline.json";

pub const LANGUAGE: Language = Language {
    name: "C or C++",
    entries: &SUFFIXES,
    others: &["h", "hh", "hpp"],
    usual_functions: &[CHOOSE],
    takes_named_function: false,
    adapters: Adapters::AreBuiltTogether,
    launches,
    outline,
};

fn launches(source: &Source, spawner: &Spawner) -> Result<Launches, Stop> {
    if let Some(own) = shebang_launch(source) {
        return Ok(Launches::from(own));
    }
    // File names are part of the key: a new file may get linked in, or shadow a header.
    let key = (source.root.iter().flat_map(|root| files_within(root)))
        .filter(|file| LANGUAGE.owns(file))
        .fold(key_of(source, spawner)?, |key, file| key.with(source.name_of(&file)))
        .with(format!("{:?} {DEFAULTS} {CLOCK_SEED}", source.kind));
    let built = cached(spawner, key, &source.dir, |build| {
        let mut compiler = Compiler::new(build, &source.dir)?;
        if source.adapter.is_some() {
            compiler.accept_old_c();
        }
        let selection = Selection::of(source, &mut compiler)?;
        link(source, &selection, &mut compiler)?;
        Ok(selection.inputs.into_iter().chain(source.entry.clone()).collect())
    })?;
    start_built(built, &source.dir)
}

/// A bot may need either compiler, so both are part of the key.
fn key_of(source: &Source, spawner: &Spawner) -> Result<BuildKey, Fault> {
    let is_cpp = is_cpp(source.main_file());
    let own = compiler(is_cpp, &source.dir)?;
    let other = compiler(!is_cpp, &source.dir).map(|other| other.words()).ok();
    let key = build_key(&own.program, source, spawner);
    Ok(key.with(format!("{:?} {other:?}", own.words())).with(header()))
}

fn link(source: &Source, selection: &Selection, compiler: &mut Compiler) -> Result<(), Stop> {
    let build = compiler.build;
    let has_cpp = selection.units.iter().any(|unit| is_cpp(&unit.source));
    let mut launch = self::compiler(has_cpp, &build.work)?
        .args(selection.units.iter().map(|unit| &unit.object))
        .args(conventions::LINK_FLAGS)
        .arg("-o");
    if is_library(source, selection)? {
        build.write("exports.map", "{ global: ishitori_*; local: *; };\n")?;
        let own =
            [("ishitori_abi", "#define HAS_ABI\n"), ("ishitori_start", "#define HAS_START\n")];
        let own =
            own.into_iter().filter(|(function, _)| selection.has(function)).map(|(_, line)| line);
        let defaults = String::from_iter(own.chain([DEFAULTS]));
        let defaults =
            build.write(if has_cpp { "defaults.cpp" } else { "defaults.c" }, &defaults)?;
        launch = launch
            .arg(build.out.join(&*LIBRARY_FILE))
            .arg(compiler.compile(&defaults)?.object)
            .arg("-shared")
            .args(conventions::EXPORT_FLAGS);
        if !selection.failures.is_empty() || source.adapter.is_some() {
            launch = launch.args(conventions::REQUIRE_ALL_FLAGS);
        }
    } else {
        let clock_seed =
            build.write(if has_cpp { "clock_seed.cpp" } else { "clock_seed.c" }, CLOCK_SEED)?;
        launch =
            launch.arg(build.out.join(&*PROGRAM_FILE)).arg(compiler.compile(&clock_seed)?.object);
    }
    match (build.run(&launch, BUILD_TIME), &selection.failures[..]) {
        // A symbol that the linker cannot find is most likely in a file that did not compile.
        (Err(Stop::Fault(_)), [failure, ..]) => Err(failure.clone().into()),
        (outcome, _) => outcome.map(drop),
    }
}

/// Whether to build the bot as a library rather than a program. Fails if it can be neither.
fn is_library(source: &Source, selection: &Selection) -> Result<bool, Fault> {
    let file = file_name(source.main_file());
    let lack = match (source.kind, selection.has(CHOOSE), selection.has(MAIN)) {
        (None | Some(ScriptKind::Function), true, _) => return Ok(true),
        (None | Some(ScriptKind::Program), _, true) => return Ok(false),
        (Some(ScriptKind::Program), ..) => {
            return Err(Fault::failure(format!("{file} has no `main`"), "write one")
                .or_for_teacher("leave out --kind"));
        }
        (Some(ScriptKind::Function), ..) => "has no `ishitori_choose`",
        (None, ..) => "has neither `ishitori_choose` nor `main`",
    };
    Err(selection.failures.first().cloned().unwrap_or_else(|| {
        Fault::failure(
            format!("{file} {lack}"),
            "include <ishitori.h> and define `ishitori_move ishitori_choose(const ishitori_turn \
             *turn)`, as `referee new c mine` shows",
        )
        .or_for_teacher(
            "call a function of its own from an adapter, which `referee new adapter` writes",
        )
    }))
}

fn outline(files: &[PathBuf], spawner: &Spawner) -> Result<Vec<Outline>, Stop> {
    let each = |file: &PathBuf| match outline_one(file, spawner) {
        Err(Stop::Fault(fault)) if fault.cause != Some(FailureCause::Machine) => {
            Ok(Outline::broken())
        }
        outcome => outcome,
    };
    files.iter().map(each).collect()
}

fn outline_one(file: &Path, spawner: &Spawner) -> Result<Outline, Stop> {
    let source = Source::loose(file);
    let key = key_of(&source, spawner)?.with(OUTLINE_FILE);
    let built = cached(spawner, key, &source.dir, |build| {
        let mut compiler = Compiler::new(build, &source.dir)?;
        compiler.accept_old_c();
        compiler.inline_nothing();
        let unit = compiler.compile(file)?;
        std::fs::write(build.out.join(OUTLINE_FILE), serde_json::to_vec(&unit.outline())?)?;
        Ok(unit.includes)
    })?;
    let outline: Outline = serde_json::from_str(&text_of(&built.folder.join(OUTLINE_FILE)))?;
    // A source file with the same stem as an included header counts as used too.
    let code =
        built.inputs.iter().flat_map(|header| SUFFIXES.map(|suffix| header.with_extension(suffix)));
    let mut uses: Vec<PathBuf> = code.filter(|other| other != file && other.is_file()).collect();
    uses.extend(built.inputs);
    Ok(Outline { uses, ..outline })
}
