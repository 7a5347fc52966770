//! The entries of a zip.

use std::fs::File;
use std::io::BufReader;

use anyhow::Result;
use ishitori_runner::sys::files;

use super::entry::{ArchiveMember, Kind, ensure_few_enough};
use super::names::NameReader;

pub type Zip = ::zip::ZipArchive<BufReader<File>>;

pub fn list(zip: &mut Zip, names: &mut NameReader) -> Result<Vec<ArchiveMember>> {
    ensure_few_enough(zip.len())?;
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index)?;
        let path = names.path(file.name_raw(), file.name());
        // `is_dir` accepts a trailing backslash, which may be part of a multi-byte character.
        let is_folder = file.is_dir() && file.size() == 0;
        let kind = if file.is_symlink() {
            Kind::Other
        } else if is_folder {
            Kind::Folder
        } else {
            Kind::File
        };
        entries.push(ArchiveMember {
            path,
            kind,
            size: file.size(),
            executable: file.unix_mode().is_some_and(files::is_executable_mode),
            litter: None,
            location: index as u64,
        });
    }
    Ok(entries)
}
