//! The entries of a tar.

use std::fs::File;
use std::io::{self, Read, Seek};

use ::tar::EntryType;
use anyhow::{Result, ensure};
use flate2::read::MultiGzDecoder;
use ishitori_runner::sys::files;

use super::entry::{ArchiveMember, Kind, ensure_few_enough};
use super::names::NameReader;

/// Decompresses a `.tar.gz` into a temporary file, since a gzip stream has no random access.
pub fn decompress(file: File, most_bytes: u64) -> Result<File> {
    let mut tar = tempfile::tempfile()?;
    let size = io::copy(&mut MultiGzDecoder::new(file).take(most_bytes + 1), &mut tar)?;
    ensure!(size <= most_bytes, "it unpacks to more than the limit of {} GiB", most_bytes >> 30);
    tar.rewind()?;
    Ok(tar)
}

pub fn list(file: &File, names: &mut NameReader) -> Result<Vec<ArchiveMember>> {
    let mut entries = Vec::new();
    for found in ::tar::Archive::new(file).entries_with_seek()? {
        ensure_few_enough(entries.len() + 1)?;
        let found = found?;
        let kind = match found.header().entry_type() {
            EntryType::XGlobalHeader => continue,
            EntryType::Regular | EntryType::Continuous => Kind::File,
            EntryType::Directory => Kind::Folder,
            _ => Kind::Other,
        };
        entries.push(ArchiveMember {
            path: names.unix_path(&found.path_bytes()),
            kind,
            size: found.size(),
            executable: found.header().mode().is_ok_and(files::is_executable_mode),
            litter: None,
            location: found.raw_file_position(),
        });
    }
    Ok(entries)
}
