//! Rust, as a Cargo package.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use toml::{Table, Value};

use super::{Language, Launches, captures, tool};
use crate::plan::{Word, is_library_file, library_file};
use crate::players::build::{self, Build, BuildKey};
use crate::players::launch::{Launch, LaunchKind};
use crate::players::source::{Source, files_within, suffix, text_of};
use crate::players::{Fault, Launcher, Stop};

pub const MANIFEST: &str = "Cargo.toml";
const LOCK: &str = "Cargo.lock";
const BUILD_TIME: Duration = Duration::from_secs(600);

pub const LANGUAGE: Language = Language {
    entries: &[MANIFEST],
    others: &["rs"],
    definition: r"\[package\]",
    main: r"\[package\]",
    imports,
    launches,
};

fn read(manifest: &Path) -> Table {
    text_of(manifest).parse().unwrap_or_default()
}

/// The manifest of a package's workspace, or else its own.
fn workspace(manifest: &Path) -> PathBuf {
    let real = manifest.canonicalize().unwrap_or_else(|_| manifest.into());
    let mut above = real.ancestors().skip(1).map(|dir| dir.join(MANIFEST));
    above.find(|manifest| read(manifest).contains_key("workspace")).unwrap_or(real)
}

pub fn package_name(manifest: &Path) -> Option<String> {
    Some(read(manifest).get("package")?.get("name")?.as_str()?.into())
}

/// The package of this name in the workspace that a folder holds, as a path from there.
pub fn find_member(dir: &Path, name: &str) -> Option<PathBuf> {
    let dir = Path::new(".").join(dir);
    read(&dir.join(MANIFEST)).get("workspace")?;
    let is_named = |manifest: &PathBuf| {
        manifest.ends_with(MANIFEST) && package_name(manifest).as_deref() == Some(name)
    };
    let manifest = files_within(&dir).into_iter().find(is_named)?;
    Some(manifest.parent()?.strip_prefix(&dir).ok()?.into())
}

/// For a manifest: its package's code, its lock file, and the manifests of its workspace
/// and of what it needs by path. For code: the files that it includes.
fn imports(file: &Path, text: &str, top: &Path) -> Vec<PathBuf> {
    if !file.ends_with(MANIFEST) {
        let included = captures(text, r#"(?:include\w*!\s*\(|#\[path\s*=)\s*"([^"]+)""#);
        return included.into_iter().map(|name| file.with_file_name(name)).collect();
    }
    let (manifest, root) = (read(file), workspace(file));
    let shared =
        read(&root).get("workspace").and_then(|workspace| workspace.get("dependencies").cloned());
    let targets = manifest
        .get("target")
        .and_then(Value::as_table)
        .into_iter()
        .flat_map(|targets| targets.values().filter_map(Value::as_table));
    let lists = targets
        .chain([&manifest])
        .flat_map(|table| ["dependencies", "build-dependencies"].map(|key| table.get(key)));
    let by_path = |(name, needed): (&String, &Value)| {
        let (from, needed) = match needed.get("workspace") {
            Some(_) => (root.as_path(), shared.as_ref()?.get(name)?),
            None => (file, needed),
        };
        Some(from.with_file_name(needed.get("path")?.as_str()?).join(MANIFEST))
    };
    let mut found: Vec<PathBuf> =
        lists.flatten().filter_map(Value::as_table).flatten().filter_map(by_path).collect();
    if manifest.contains_key("package") {
        found.extend(
            files_within(file.parent().unwrap_or(top))
                .into_iter()
                .filter(|file| suffix(file) == "rs"),
        );
    }
    found.extend([
        file.with_file_name(".cargo/config.toml"),
        file.with_file_name(LOCK),
        root.with_file_name(LOCK),
        root,
    ]);
    found
}

fn launches(source: &Source, launcher: &Arc<Launcher>) -> Launches {
    let cargo = tool("cargo", "Rust", "see rustup.rs")?;
    if !workspace(&source.entry).with_file_name(LOCK).exists() {
        // The build would write it, and so change the key.
        let words = [(&cargo).into(), "generate-lockfile".into(), "--quiet".into()];
        build::run_tool(
            launcher,
            &Launch::new(LaunchKind::Program, words, source.dir()),
            BUILD_TIME,
        )?;
    }
    let flags = std::env::var("RUSTFLAGS").unwrap_or_default();
    let key = BuildKey::new(&cargo).with(flags).with_files(&source.code(), source.dir());
    let built = build::cached(launcher, key, |build| {
        launcher.context.observer.note(&format!("building {} with Cargo", launcher.bot.label()));
        compile(build, &cargo, &source.entry)
    })?;
    let library = built.join(library_file("bot"));
    Ok(vec![match library.exists() {
        true => Launch::library(&library, source.dir())?,
        false => Launch::new(LaunchKind::Program, [built.join("bot").into()], source.dir()),
    }])
}

/// One of Cargo's messages.
#[derive(Deserialize)]
struct Artifact {
    manifest_path: PathBuf,
    target: Target,
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
}

/// Builds a package, and keeps its library or else its program.
fn compile(build: &Build, cargo: &Path, manifest: &Path) -> Result<(), Stop> {
    let flags = [
        "build",
        "--release",
        "--quiet",
        "--message-format=json-render-diagnostics",
        "--target-dir",
    ];
    let words = [cargo.into()]
        .into_iter()
        .chain(flags.map(Word::from))
        .chain([build.work.join("target").into()]);
    let dir = manifest.parent().unwrap_or(manifest);
    let said = build.run(&Launch::new(LaunchKind::Program, words, dir), BUILD_TIME)?;
    let made = said.lines().filter_map(|line| serde_json::from_str::<Artifact>(line).ok());
    let own: Vec<Artifact> = made
        .filter(|made| made.manifest_path.canonicalize().ok() == manifest.canonicalize().ok())
        .collect();
    let libraries = own
        .iter()
        .filter(|made| made.target.kind.contains(&"cdylib".into()))
        .flat_map(|made| &made.filenames);
    let library =
        libraries.filter(|file| is_library_file(file)).map(|file| (file, library_file("bot")));
    let programs = own.iter().filter_map(|made| Some((made.executable.as_ref()?, "bot".into())));
    let (file, name) = library.chain(programs).next().ok_or_else(|| {
        Fault::failure(
            "its package makes neither a shared library nor a program",
            r#"add crate-type = ["cdylib"] under [lib] in Cargo.toml, as `referee new rust` does"#,
        )
    })?;
    Ok(fs::rename(file, build.out.join(name))?)
}
