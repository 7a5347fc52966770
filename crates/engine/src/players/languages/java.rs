//! Java.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ishitori_analysis::asking::Fault;
use ishitori_analysis::plan::Word;

use super::{Language, Launches, captures, script, tool};
use crate::players::build::{self, BuildKey};
use crate::players::source::{Source, text_of};
use crate::players::{Launch, LaunchKind, Launcher};

const HOST: &str = include_str!("../../../hosts/IshitoriHost.java");
const BUILD_TIME: Duration = Duration::from_secs(120);
/// Few threads, no file in /tmp, and UTF-8 whatever the locale.
const JVM_FLAGS: [&str; 3] = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8"];

pub const LANGUAGE: Language = Language {
    entries: &["java"],
    others: &[],
    definition: r"[\w\]>]\s+NAME\s*\([^)]*\)\s*(\{|throws)",
    borrowing: None,
    function_name: Some(r"int(?:\[\])?\s+(\w+)\s*\(\s*(?:int|List)"),
    main: r"void\s+main\s*\(",
    imports,
    launches,
};

/// A class needs no import to use its neighbours.
fn imports(file: &Path, text: &str, _: &Path) -> Vec<PathBuf> {
    let declared = classes(text);
    let mut used = captures(text, r"\b([A-Z]\w*)(?:[.(<\[]|\s+[\w{])");
    used.retain(|name| !declared.contains(name));
    used.sort_unstable();
    used.dedup();
    used.iter().map(|name| file.with_file_name(format!("{name}.java"))).collect()
}

fn classes(text: &str) -> Vec<&str> {
    captures(text, r"\b(?:class|interface|enum|record)\s+([^\s<{(.,;/]+)")
}

/// With a dot after it, or nothing.
fn package(text: &str) -> String {
    captures(text, r"(?m)^\s*package\s+(\w+(?:\.\w+)*)\s*;")
        .first()
        .map(|name| format!("{name}."))
        .unwrap_or_default()
}

/// Where the compiler wants a file, whatever it is called now.
fn proper_path(file: &Path, text: &str) -> String {
    let public = captures(
        text,
        r"(?m)^public\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([^\s<{(./]+)",
    );
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    format!("{}{}.java", package(text).replace('.', "/"), public.first().copied().unwrap_or(&stem))
}

fn launches(source: &Source, launcher: &Arc<Launcher>) -> Launches {
    if let Some(own) = script::executable(source, &launcher.bot) {
        return Ok(vec![own]);
    }
    let how = "`apt install default-jdk`, or see adoptium.net";
    let (javac, java) = (tool("javac", "a JDK", how)?, tool("java", "a JDK", how)?);
    let compile = |files: Vec<(String, String)>| {
        let key =
            files.iter().fold(BuildKey::new(&javac), |key, (path, text)| key.with(path).with(text));
        build::cached(launcher, key, |build| {
            // The first is the entry, so it must be written last.
            files.iter().rev().try_for_each(|(path, text)| build.write(path, text).map(drop))?;
            let flags = JVM_FLAGS
                .into_iter()
                .chain(["-XX:TieredStopAtLevel=1"])
                .map(|flag| format!("-J{flag}").into());
            let rest = [
                "-encoding",
                "UTF-8",
                "-proc:none",
                "-nowarn",
                "-cp",
                ".",
                "-d",
                "out",
                &format!("./{}", files[0].0),
            ]
            .map(Word::from);
            let words = [(&javac).into()].into_iter().chain(flags).chain(rest);
            build.run(&Launch::new(LaunchKind::Program, words, &build.work), BUILD_TIME).map(drop)
        })
    };
    // The compiler accepts no byte-order mark, so it is given copies.
    let copy = |file: &PathBuf| {
        let text = text_of(file);
        (proper_path(file, &text), text)
    };
    let mut code = source.code();
    code.retain(|file| launcher.bot.sandbox.is_none() || source.holds(file));
    if code.first() != Some(&source.entry) {
        return Err(Fault::failure(
            "its file is a link that leads out of its folder",
            "put the file itself there",
        )
        .into());
    }
    let own = compile(code.iter().map(copy).collect())?;
    let host = compile(vec![("IshitoriHost.java".into(), HOST.into())])?;

    let text = text_of(&source.entry);
    let package = package(&text);
    let names: Vec<String> =
        classes(&text).iter().map(|class| format!("{package}{class}")).collect();
    let path = std::env::join_paths([&host, &own, source.dir()])
        .or_else(|_| std::env::join_paths([&host, &own]))?;
    let opens = ["lang", "util"]
        .map(|package| format!("--add-opens=java.base/java.{package}=ALL-UNNAMED").into());
    let mut words = vec![java.into()];
    words.extend(JVM_FLAGS.map(Word::from).into_iter().chain(opens));
    words.extend([
        "-XX:-OmitStackTraceInFastThrow".into(),
        "-cp".into(),
        path.into(),
        "IshitoriHost".into(),
        names.join(",").into(),
    ]);
    let program = Launch::new(LaunchKind::Program, words.clone(), source.dir())
        .built_in([host.clone(), own.clone()]);
    words.extend([source.function.as_deref().unwrap_or(""), script::wants(source)].map(Word::from));
    let function = Launch::new(LaunchKind::Hosted, words, source.dir()).built_in([host, own]);
    Ok(if super::has(&text, LANGUAGE.main) {
        script::order(source, vec![program], function, false)
    } else {
        vec![function]
    })
}
