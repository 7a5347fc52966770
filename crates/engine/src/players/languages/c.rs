//! C and C++.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ishitori_analysis::asking::Fault;
use ishitori_analysis::plan::Word;

use super::{Language, Launches, captures, has, script, tool};
use crate::players::build::{self, BuildKey};
use crate::players::source::{Source, suffix, text_of};
use crate::players::{Launch, LaunchKind, Launcher, library_file};

const DEFAULTS: &str = include_str!("../../../hosts/defaults.c");
const BUILD_TIME: Duration = Duration::from_secs(60);

pub const LANGUAGE: Language = Language {
    entries: &["c", "cc", "cpp", "cxx"],
    others: &["h", "hh", "hpp"],
    definition: r"\bishitori_choose\s*\([^)]*\)\s*(noexcept\s*)?\{",
    borrowing: None,
    function_name: None,
    main: r"\bmain\s*\([^)]*\)\s*(\{|->|try)",
    imports,
    launches,
};

/// The text of ishitori.h.
pub fn header() -> &'static str {
    ishitori_bot::FILES
        .iter()
        .find(|(path, _)| path.ends_with(".h"))
        .expect("the header is among them")
        .1
}

fn includes(file: &Path, text: &str) -> Vec<PathBuf> {
    let names = captures(text, r#"(?m)^\s*#\s*include\s*["<]([^">\n]+)"#);
    names.into_iter().map(|name| file.with_file_name(name)).collect()
}

/// What it includes, and the code that goes with those headers.
fn imports(file: &Path, text: &str, _: &Path) -> Vec<PathBuf> {
    let headers = includes(file, text).into_iter().filter(|header| header.is_file());
    let with_code = |header: PathBuf| {
        LANGUAGE
            .entries
            .iter()
            .map(|end| header.with_extension(end))
            .chain([header.clone()])
            .collect::<Vec<_>>()
    };
    headers.flat_map(with_code).collect()
}

/// The files to compile: the entry, and those others that are neither included nor bots.
fn units(code: &[PathBuf]) -> Vec<&PathBuf> {
    let included: Vec<PathBuf> =
        code.iter().flat_map(|file| includes(file, &text_of(file))).collect();
    let has_choose = LANGUAGE.defines(&text_of(&code[0]), None);
    let is_part = |file: &&PathBuf| {
        let text = text_of(file);
        let is_rival = has(&text, LANGUAGE.main) || has_choose && LANGUAGE.defines(&text, None);
        super::of(file).is_some() && !included.contains(file) && !is_rival
    };
    code[..1].iter().chain(code[1..].iter().filter(is_part)).collect()
}

/// The compiler that `CC` or `CXX` names, with its flags.
fn compiler(is_cpp: bool) -> Result<Vec<Word>, Fault> {
    let (variable, usual, what) =
        if is_cpp { ("CXX", "c++", "a C++ compiler") } else { ("CC", "cc", "a C compiler") };
    let named = std::env::var(variable)
        .ok()
        .and_then(|line| shlex::split(&line))
        .filter(|words| !words.is_empty());
    let words = named.unwrap_or_else(|| vec![usual.into()]);
    let program = match Word::from(&words[0]) {
        path if path.has_slash() && path.0.is_file() => {
            std::path::absolute(&path.0).unwrap_or(path.0)
        }
        _ => tool(
            &words[0],
            what,
            &format!("`apt install build-essential`, or name one in {variable}"),
        )?,
    };
    Ok([program.into()].into_iter().chain(words[1..].iter().map(Word::from)).collect())
}

fn launches(source: &Source, launcher: &Arc<Launcher>) -> Launches {
    if let Some(own) = script::executable(source, &launcher.bot) {
        return Ok(vec![own]);
    } else if source.function.is_some() {
        return Err(Fault::failure(
            "no function can be named in C or C++",
            "define `ishitori_choose`, as `referee new c` shows",
        )
        .into());
    }
    let code = source.code();
    let units = units(&code);
    let mut words = compiler(units.iter().any(|unit| suffix(unit) != "c"))?;
    let is_library = !has(&text_of(&source.entry), LANGUAGE.main)
        || code.iter().any(|file| LANGUAGE.defines(&text_of(file), None));
    let name = if is_library { library_file("bot") } else { "bot".into() };
    let key = BuildKey::new(&words[0].0)
        .with(format!("{words:?}"))
        .with(header())
        .with_source(source, launcher);
    let built = build::cached(launcher, key, |build| {
        build.write("include/ishitori.h", header())?;
        words.extend([
            "-O2".into(),
            "-pthread".into(),
            "-I.".into(),
            "-I".into(),
            build.work.join("include").into(),
        ]);
        let mut files: Vec<PathBuf> = units
            .iter()
            .map(|unit| Path::new(".").join(unit.strip_prefix(source.dir()).unwrap_or(unit)))
            .collect();
        if is_library {
            words.extend(["-shared", "-fPIC"].map(Word::from));
            files.push(build.write("defaults.c", DEFAULTS)?);
        }
        for file in files {
            words.extend([
                "-x".into(),
                if suffix(&file) == "c" { "c" } else { "c++" }.into(),
                file.into(),
            ]);
        }
        words.extend(["-lm".into(), "-o".into(), build.out.join(&name).into()]);
        build.run(&Launch::new(LaunchKind::Program, words, source.dir()), BUILD_TIME).map(drop)
    })?;
    if is_library && !code.iter().any(|file| text_of(file).contains("ishitori_choose")) {
        return Err(Fault::failure(
            format!("{} has neither `ishitori_choose` nor `main`", source.file_name()),
            "include <ishitori.h> and define `ishitori_move ishitori_choose(const ishitori_turn \
             *turn)`; `referee new c mine` writes an example",
        )
        .into());
    }
    let launch = match is_library {
        true => Launch::library(&built.join(name), source.dir())?,
        false => Launch::new(LaunchKind::Program, [built.join(name).into()], source.dir()),
    };
    Ok(vec![launch.built_in([built])])
}
