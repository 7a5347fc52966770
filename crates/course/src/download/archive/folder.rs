//! The entries of a folder on disk.

use std::fs::Metadata;
use std::path::{Path, PathBuf};

use anyhow::Result;
use ishitori_runner::sys::files;
use walkdir::WalkDir;

use super::entry::{ArchiveMember, Kind, ensure_few_enough};
use super::litter;
use super::names::NameReader;

/// Entries, and the path on disk of each.
#[derive(Default)]
pub struct Files {
    pub entries: Vec<ArchiveMember>,
    pub paths: Vec<PathBuf>,
}

impl Files {
    pub fn add(
        &mut self,
        on_disk: &Path,
        path: Vec<String>,
        metadata: &Metadata,
    ) -> &mut ArchiveMember {
        let kind = if metadata.is_file() {
            Kind::File
        } else if metadata.is_dir() {
            Kind::Folder
        } else {
            Kind::Other
        };
        let index = self.paths.len();
        self.paths.push(on_disk.into());
        self.entries.push(ArchiveMember {
            path,
            kind,
            size: metadata.len(),
            executable: files::owner_may_run(metadata),
            litter: None,
            location: index as u64,
        });
        &mut self.entries[index]
    }
}

/// Lists a folder recursively. An ignored folder, such as `.git`, is one entry and is not entered.
pub fn list(dir: &Path, names: &mut NameReader) -> Result<Files> {
    let holds = |folder: &[String], name: &str| dir.join(folder.join("/")).join(name).is_file();
    let mut files = Files::default();
    let mut walk = WalkDir::new(dir).min_depth(1).sort_by_file_name().into_iter();
    while let Some(found) = walk.next() {
        ensure_few_enough(files.paths.len() + 1)?;
        let found = found?;
        let path = names.unix_path(found.path().strip_prefix(dir)?.as_os_str().as_encoded_bytes());
        let entry = files.add(found.path(), path, &found.metadata()?);
        entry.litter = litter::of_path(&entry.path, holds);
        if entry.litter.is_some() && entry.kind == Kind::Folder {
            walk.skip_current_dir();
        }
    }
    Ok(files)
}
