//! Sets Cargo up to run in the sandbox.

use std::fs;
use std::path::{Path, PathBuf};

use ishitori_analysis::asking::Stop;

use super::manifest::{self, MANIFEST};
use crate::languages::cache::{Build, copy_tree};
use crate::languages::source::Source;
use crate::languages::tools::find_tool;
use crate::launch::{Launch, installation, query_paths};
use crate::sys::files;

/// The parts of Cargo's home that hold the crates which the user has downloaded.
const DOWNLOADS: [&str; 2] = ["registry/index", "registry/cache"];

/// Cargo with a home of its own, which has the user's downloads and none of their credentials.
pub fn launch(build: &Build, cargo: &Path) -> Result<Launch, Stop> {
    let rustc = find_tool(&["rustc"], "Rust", "see rustup.rs")?;
    let sysroot = query_paths(&rustc, &["--print", "sysroot"]).pop();
    // The program on the PATH may be rustup, which would need the user's home.
    let bin = sysroot.map(|top| top.join("bin")).filter(|bin| bin.join("cargo").is_file());
    let cargo = bin.as_ref().map_or(cargo.into(), |bin| bin.join("cargo"));
    let users_home = files::home_or("CARGO_HOME", ".cargo").unwrap_or_default();
    let own_home = build.work.join(".cargo");

    let mut settings = manifest::read(&users_home.join("config.toml"));
    settings.retain(|key, _| key == "source");
    build.write(".cargo/config.toml", &settings.to_string())?;
    fs::create_dir(own_home.join("registry"))?;
    for part in DOWNLOADS.iter().filter(|part| users_home.join(part).exists()) {
        files::link(&users_home.join(part), &own_home.join(part))?;
    }
    let launch = Launch::program(&cargo, &build.work)
        .arg("--offline")
        .reading(installation(&cargo))
        .reading(DOWNLOADS.map(|part| users_home.join(part)));
    Ok(match bin {
        Some(bin) => launch.with_env("RUSTC", bin.join("rustc")),
        None => launch,
    })
}

/// The manifest to build. Cargo may have to write a lock file, so a self-contained package is
/// copied to the work folder first.
pub fn writable_manifest(build: &Build, source: &Source) -> Result<PathBuf, Stop> {
    let original = source.main_file();
    let files = manifest::package_files(original);
    if !files.iter().all(|file| !file.exists() || source.holds(file)) {
        return Ok(original.into());
    }
    let root = source.root.as_ref().unwrap_or(&source.dir);
    let copy = build.work.join("package");
    copy_tree(&root.canonicalize()?, &copy)?;
    Ok(copy.join(original.strip_prefix(root).unwrap_or(MANIFEST.as_ref())))
}
