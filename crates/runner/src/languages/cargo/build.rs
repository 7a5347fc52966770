//! Building a package into a library or a program.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ishitori_analysis::asking::{Fault, Stop};
use serde::Deserialize;

use super::confined;
use super::manifest::{self, LOCK, MANIFEST};
use crate::languages::cache::{Build, cached};
use crate::languages::language::{Adapters, Language, Launches};
use crate::languages::outline::Outline;
use crate::languages::source::Source;
use crate::languages::tools::{
    LIBRARY_FILE, PROGRAM_FILE, build_key, dependencies_in, find_tool, start_built,
};
use crate::launch::{Launch, Spawner, run_tool};
use crate::spec::is_library_file;

const BUILD_TIME: Duration = Duration::from_secs(600);

pub const LANGUAGE: Language = Language {
    name: "Rust",
    entries: &[MANIFEST],
    others: &["rs"],
    usual_functions: &[],
    takes_named_function: false,
    adapters: Adapters::NotSupported,
    launches,
    outline,
};

fn launches(source: &Source, spawner: &Spawner) -> Result<Launches, Stop> {
    let cargo = find_tool(&["cargo"], "Rust", "see rustup.rs")?;
    let manifest = source.main_file();
    if !spawner.is_confined() && !manifest::workspace(manifest).with_file_name(LOCK).exists() {
        // Create the lock file now, or the build would, and so change the file list in the key.
        let launch = Launch::program(&cargo, &source.dir).args(["generate-lockfile", "--quiet"]);
        run_tool(spawner, &launch, BUILD_TIME)?;
    }
    let package_files = manifest::package_files(manifest);
    let key =
        build_key(&cargo, source, spawner).with(std::env::var("RUSTFLAGS").unwrap_or_default());
    let key = package_files.iter().fold(key, |key, file| key.with(source.name_of(file)));
    let built = cached(spawner, key, &source.dir, |build| {
        spawner.state.observer.note(&format!("building {} with Cargo", spawner.state.label));
        let compiled = if spawner.is_confined() {
            let manifest = confined::writable_manifest(build, source)?;
            compile(build, confined::launch(build, &cargo)?, &manifest)?
        } else {
            compile(build, Launch::program(&cargo, &source.dir), manifest)?
        };
        Ok([package_files, compiled].concat())
    })?;
    start_built(built, &source.dir)
}

/// Outlines Cargo manifests. Every package counts as runnable, since any may be a bot.
fn outline(manifests: &[PathBuf], _: &Spawner) -> Result<Vec<Outline>, Stop> {
    let each = |manifest: &PathBuf| Outline {
        is_runnable: manifest::package_name(manifest).is_some(),
        uses: manifest::package_files(manifest).split_off(1),
        ..Outline::default()
    };
    Ok(manifests.iter().map(each).collect())
}

/// A `compiler-artifact` message in Cargo's JSON output.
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

/// Builds a package, and keeps its library or else its program. Returns the files that were read.
fn compile(build: &Build, cargo: Launch, manifest: &Path) -> Result<Vec<PathBuf>, Stop> {
    let cargo = cargo
        .args(["build", "--release", "--quiet", "--message-format=json-render-diagnostics"])
        .arg("--target-dir")
        .arg(build.work.join("target"))
        .arg("--manifest-path")
        .arg(manifest);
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
        libraries.filter(|file| is_library_file(file)).map(|file| (file, LIBRARY_FILE.clone()));
    let programs =
        own.iter().filter_map(|made| Some((made.executable.as_ref()?, PROGRAM_FILE.clone())));
    let (file, name) = library.chain(programs).next().ok_or_else(|| {
        Fault::failure(
            "its package makes neither a shared library nor a program",
            r#"add crate-type = ["cdylib"] under [lib] in Cargo.toml, as `referee new rust` does"#,
        )
    })?;
    // A build script can forge such messages, or leave symlinks where the results should be.
    if !dunce::canonicalize(file).is_ok_and(|file| file.is_file() && file.starts_with(&build.work))
        || build.out.is_symlink()
    {
        return Err(Fault::failure(
            "its build left its result outside the target folder",
            "let Cargo place it",
        )
        .into());
    }
    fs::rename(file, build.out.join(name))?;
    Ok(dependencies_in(&file.with_extension("d"), &cargo.dir))
}
