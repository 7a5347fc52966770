//! The entries of a zip.

use std::fs::File;
use std::io::BufReader;

use anyhow::Result;

use super::entry::{Entry, Kind, ensure_few_enough};
use super::names::NameReader;
use crate::os::modes;

pub type Zip = ::zip::ZipArchive<BufReader<File>>;

pub fn list(zip: &mut Zip, names: &mut NameReader) -> Result<Vec<Entry>> {
    ensure_few_enough(zip.len())?;
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index)?;
        let path = names.path(file.name_raw(), file.name());
        // A backslash at the end marks a folder, unless it has turned out to be part of a name.
        let is_folder = file.is_dir() && file.size() == 0;
        let kind = if file.is_symlink() {
            Kind::Other
        } else if is_folder {
            Kind::Folder
        } else {
            Kind::File
        };
        entries.push(Entry {
            path,
            kind,
            size: file.size(),
            executable: file.unix_mode().is_some_and(modes::is_executable_mode),
            litter: None,
            location: index as u64,
        });
    }
    Ok(entries)
}
