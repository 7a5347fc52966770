//! Rust, as a Cargo package.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ishitori_analysis::asking::{Fault, Stop};
use ishitori_analysis::plan::Word;
use serde::Deserialize;
use toml::{Table, Value};

use super::{Language, Launches, captures, tool};
use crate::os::files;
use crate::players::build::{self, Build, BuildKey};
use crate::players::source::{Source, files_within, suffix, text_of};
use crate::players::{Launch, LaunchKind, Launcher, confine, is_library_file, library_file};

pub const MANIFEST: &str = "Cargo.toml";
pub const LOCK: &str = "Cargo.lock";
const BUILD_TIME: Duration = Duration::from_secs(600);

pub const LANGUAGE: Language = Language {
    entries: &[MANIFEST],
    others: &["rs"],
    definition: r"\[package\]",
    borrowing: None,
    function_name: None,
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
    let confined = launcher.bot.sandbox.is_some();
    if !confined && !workspace(&source.entry).with_file_name(LOCK).exists() {
        // The build would write it, and so change the key.
        let words = [(&cargo).into(), "generate-lockfile".into(), "--quiet".into()];
        build::run_tool(
            launcher,
            &Launch::new(LaunchKind::Program, words, source.dir()),
            BUILD_TIME,
        )?;
    }
    let flags = std::env::var("RUSTFLAGS").unwrap_or_default();
    let key = BuildKey::new(&cargo).with(flags).with_source(source, launcher);
    let built = build::cached(launcher, key, |build| {
        launcher.context.observer.note(&format!("building {} with Cargo", launcher.bot.label()));
        match confined {
            true => confined_cargo(build, &cargo, source)
                .and_then(|(cargo, manifest)| compile(build, cargo, &manifest)),
            false => compile(
                build,
                Launch::new(LaunchKind::Program, [(&cargo).into()], source.dir()),
                &source.entry,
            ),
        }
    })?;
    let library = built.join(library_file("bot"));
    let launch = match library.exists() {
        true => Launch::library(&library, source.dir())?,
        false => Launch::new(LaunchKind::Program, [built.join("bot").into()], source.dir()),
    };
    Ok(vec![launch.built_in([built])])
}

/// Cargo as it can run in the sandbox, and the manifest to give it. It has a home of its own,
/// without the user's credentials, in which the crates that they have downloaded can be read.
fn confined_cargo(build: &Build, cargo: &Path, source: &Source) -> Result<(Launch, PathBuf), Stop> {
    let sysroot =
        confine::answer_of(&tool("rustc", "Rust", "see rustup.rs")?, &["--print", "sysroot"]).pop();
    let bin = sysroot.map(|top| top.join("bin")).filter(|bin| bin.join("cargo").is_file());
    let cargo = bin.as_ref().map_or(cargo.into(), |bin| bin.join("cargo"));
    let (theirs, ours) =
        (files::home_or("CARGO_HOME", ".cargo").unwrap_or_default(), build.work.join(".cargo"));
    let mut settings = read(&theirs.join("config.toml"));
    settings.retain(|key, _| key == "source");
    build.write(".cargo/config.toml", &settings.to_string())?;
    fs::create_dir(ours.join("registry"))?;
    let shared = ["registry/index", "registry/cache"];
    for part in shared.iter().filter(|part| theirs.join(part).exists()) {
        std::os::unix::fs::symlink(theirs.join(part), ours.join(part))?;
    }
    let mut launch =
        Launch::new(LaunchKind::Program, [(&cargo).into(), "--offline".into()], &build.work)
            .reading(
                confine::installation(&cargo)
                    .into_iter()
                    .chain(shared.map(|part| theirs.join(part))),
            );
    launch.env.extend(bin.map(|bin| ("RUSTC".into(), bin.join("rustc").into())));

    // Cargo may have to write a lock file, so it builds a copy if the package stands alone.
    let root = source.root.as_deref().unwrap_or(source.dir());
    if !source.imported().iter().all(|file| source.holds(file)) {
        return Ok((launch, source.entry.clone()));
    }
    let copy = build.work.join("package");
    build::copy_tree(&root.canonicalize()?, &copy)?;
    Ok((launch, copy.join(source.entry.strip_prefix(root).unwrap_or(MANIFEST.as_ref()))))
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
fn compile(build: &Build, mut cargo: Launch, manifest: &Path) -> Result<(), Stop> {
    let flags = [
        "build",
        "--release",
        "--quiet",
        "--message-format=json-render-diagnostics",
        "--target-dir",
    ];
    cargo.words.extend(flags.map(Word::from));
    cargo.words.extend([
        build.work.join("target").into(),
        "--manifest-path".into(),
        manifest.into(),
    ]);
    let said = build.run(&cargo, BUILD_TIME)?;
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
    // A build script can write such messages too, or leave links where the results should be.
    if !file.canonicalize().is_ok_and(|file| file.is_file() && file.starts_with(&build.work))
        || build.out.is_symlink()
    {
        return Err(Fault::failure(
            "its build left its result outside the target folder",
            "let Cargo place it",
        )
        .into());
    }
    Ok(fs::rename(file, build.out.join(name))?)
}
