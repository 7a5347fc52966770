//! Reads a package's name and its files from its Cargo manifest.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use crate::listing::{files_within, suffix, text_of};

pub const MANIFEST: &str = "Cargo.toml";
pub const LOCK: &str = "Cargo.lock";

pub fn read(manifest: &Path) -> Table {
    text_of(manifest).parse().unwrap_or_default()
}

/// The manifest of a package's workspace, or the package's own if it is in no workspace.
pub fn workspace(manifest: &Path) -> PathBuf {
    let real = dunce::canonicalize(manifest).unwrap_or_else(|_| manifest.into());
    let mut above = real.ancestors().skip(1).map(|dir| dir.join(MANIFEST));
    above.find(|manifest| read(manifest).contains_key("workspace")).unwrap_or(real)
}

pub fn package_name(manifest: &Path) -> Option<String> {
    Some(read(manifest).get("package")?.get("name")?.as_str()?.into())
}

/// Finds the package `name` in the workspace at `dir`, and returns its folder relative to `dir`.
pub fn find_member(dir: &Path, name: &str) -> Option<PathBuf> {
    let dir = Path::new(".").join(dir);
    read(&dir.join(MANIFEST)).get("workspace")?;
    let is_named = |manifest: &PathBuf| {
        manifest.ends_with(MANIFEST) && package_name(manifest).as_deref() == Some(name)
    };
    let manifest = files_within(&dir).into_iter().find(is_named)?;
    Some(manifest.parent()?.strip_prefix(&dir).ok()?.into())
}

/// The manifest and all files that it depends on, transitively. Some may not exist.
pub fn package_files(manifest: &Path) -> Vec<PathBuf> {
    let mut found = vec![manifest.to_owned()];
    let mut seen = BTreeSet::from_iter(manifest.canonicalize());
    let mut next = 0;
    while let Some(file) = found.get(next).cloned() {
        if file.ends_with(MANIFEST) {
            let is_new = |file: &PathBuf| seen.insert(file.canonicalize().unwrap_or(file.clone()));
            found.extend(named_by(&file).into_iter().filter(is_new));
        }
        next += 1;
    }
    found
}

/// The files that one manifest depends on directly: the manifests of its path dependencies, its
/// package's code, its Cargo config and lock file, and the manifest of its workspace.
pub fn named_by(file: &Path) -> Vec<PathBuf> {
    let manifest = read(file);
    let root = workspace(file);
    let mut found = needed_by_path(file, &manifest, &root);
    if manifest.contains_key("package") {
        let within = files_within(file.parent().unwrap_or(file));
        found.extend(within.into_iter().filter(|file| suffix(file) == "rs"));
    }
    found.extend([
        file.with_file_name(".cargo/config.toml"),
        file.with_file_name(LOCK),
        root.with_file_name(LOCK),
        root,
    ]);
    found
}

fn needed_by_path(file: &Path, manifest: &Table, root: &Path) -> Vec<PathBuf> {
    let root_manifest = read(root);
    let shared = root_manifest.get("workspace").and_then(|workspace| workspace.get("dependencies"));
    let targets = manifest.get("target").and_then(Value::as_table).into_iter();
    let tables = targets.flat_map(|targets| targets.values().filter_map(Value::as_table));
    let lists = tables
        .chain([manifest])
        .flat_map(|table| ["dependencies", "build-dependencies"].map(|key| table.get(key)));
    let by_path = |(name, needed): (&String, &Value)| {
        let manifest_at = |from: &Path, needed: &Value| {
            Some(from.with_file_name(needed.get("path")?.as_str()?).join(MANIFEST))
        };
        match needed.get("workspace") {
            Some(_) => manifest_at(root, shared?.get(name)?),
            None => manifest_at(file, needed),
        }
    };
    lists.flatten().filter_map(Value::as_table).flatten().filter_map(by_path).collect()
}
