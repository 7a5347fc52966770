//! A zip or a folder as a list of entries, which can be copied out within limits.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::os::modes;

/// For one submission, with all its inner zips.
const MOST_BYTES: u64 = 256 << 20;
const MOST_ENTRIES: usize = 10_000;
/// For a whole export.
const MOST_IN_ALL: usize = 1_000_000;

/// What tools leave behind. A virtual environment works only where it was made.
const LITTER: [&str; 8] =
    ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", "__pycache__", ".venv", "venv"];

pub enum Archive {
    Zip(ZipArchive<BufReader<File>>),
    Folder(Vec<PathBuf>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A link or a device.
    Other,
}

pub struct ArchiveEntry {
    /// It is never empty, but may have `..` within it.
    pub path: Vec<String>,
    pub kind: Kind,
    /// As it claims.
    size: u64,
    executable: bool,
    index: usize,
}

/// What a submission may still unpack.
pub struct Allowance {
    bytes: u64,
    entries: usize,
}

impl Allowance {
    pub fn new() -> Allowance {
        Allowance { bytes: MOST_BYTES, entries: MOST_ENTRIES }
    }

    pub fn used(&self) -> u64 {
        MOST_BYTES - self.bytes
    }
}

impl ArchiveEntry {
    /// The same content under another name.
    pub fn renamed(&self, name: String) -> ArchiveEntry {
        ArchiveEntry { path: vec![name], ..*self }
    }
}

fn is_litter(name: &str) -> bool {
    LITTER.contains(&name) || name.starts_with("._")
}

impl Archive {
    pub fn open(path: &Path) -> Result<(Archive, Vec<ArchiveEntry>)> {
        let (archive, mut entries) =
            if path.is_dir() { list_folder(path) } else { list_zip(path) }?;
        entries.retain(|entry| {
            !entry.path.is_empty() && !entry.path.iter().any(|name| is_litter(name))
        });
        Ok((archive, entries))
    }

    /// Copies entries into a folder, and names those that are left out since they lead elsewhere.
    pub fn unpack(
        &mut self,
        entries: &[ArchiveEntry],
        to: &Path,
        allowance: &mut Allowance,
    ) -> Result<Vec<String>> {
        let too_large = format!("it unpacks to more than the limit of {} MiB", MOST_BYTES >> 20);
        allowance.entries = allowance
            .entries
            .checked_sub(entries.len())
            .with_context(|| format!("it has more than the limit of {MOST_ENTRIES} files"))?;
        ensure!(
            entries.iter().fold(0, |sum: u64, entry| sum.saturating_add(entry.size))
                <= allowance.bytes,
            too_large
        );
        let mut left_out = Vec::new();
        fs::create_dir_all(to)?;
        for entry in entries {
            let name = entry.path.join("/");
            if entry.kind == Kind::Other || entry.path.iter().any(|part| part == "..") {
                left_out.push(name);
            } else if entry.kind == Kind::File {
                let copied = self
                    .copy(entry, &to.join(&name), allowance.bytes + 1)
                    .with_context(|| format!("its file {name} cannot be unpacked"))?;
                allowance.bytes =
                    allowance.bytes.checked_sub(copied).with_context(|| too_large.clone())?;
            }
        }
        Ok(left_out)
    }

    fn copy(&mut self, entry: &ArchiveEntry, to: &Path, most: u64) -> Result<u64> {
        fs::create_dir_all(to.parent().unwrap_or(to))?;
        let content: Box<dyn Read> = match self {
            Archive::Zip(zip) => Box::new(zip.by_index(entry.index)?),
            Archive::Folder(files) => Box::new(File::open(&files[entry.index])?),
        };
        let mut file = modes::create_private(to, entry.executable)?;
        Ok(io::copy(&mut content.take(most), &mut file)?)
    }
}

fn list_zip(path: &Path) -> Result<(Archive, Vec<ArchiveEntry>)> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
    ensure!(zip.len() <= MOST_IN_ALL, "it has more than the limit of {MOST_IN_ALL} entries");
    let count = zip.len();
    let entry = |index| {
        let file = zip.by_index_raw(index)?;
        // Many tools write UTF-8 without saying so.
        let name = str::from_utf8(file.name_raw()).unwrap_or(file.name());
        let parts = name
            .split(['/', '\\'])
            .filter(|part| !["", "."].contains(part))
            .skip_while(|part| *part == "..");
        let kind = if file.is_symlink() {
            Kind::Other
        } else if file.is_dir() {
            Kind::Folder
        } else {
            Kind::File
        };
        let executable = file.unix_mode().is_some_and(modes::is_executable_mode);
        Ok(ArchiveEntry {
            path: parts.map(String::from).collect(),
            kind,
            size: file.size(),
            executable,
            index,
        })
    };
    let entries = (0..count).map(entry).collect::<Result<_>>()?;
    Ok((Archive::Zip(zip), entries))
}

fn list_folder(dir: &Path) -> Result<(Archive, Vec<ArchiveEntry>)> {
    let (mut files, mut entries) = (Vec::new(), Vec::new());
    fs::read_dir(dir)?;
    let is_wanted = |entry: &walkdir::DirEntry| {
        !is_litter(&entry.file_name().to_string_lossy())
            && !entry.path().join("CACHEDIR.TAG").exists()
    };
    for found in WalkDir::new(dir)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
        .flatten()
    {
        ensure!(files.len() < MOST_IN_ALL, "it has more than the limit of {MOST_IN_ALL} entries");
        let (metadata, within) = (found.metadata()?, found.path().strip_prefix(dir)?);
        let kind = if metadata.is_file() {
            Kind::File
        } else if metadata.is_dir() {
            Kind::Folder
        } else {
            Kind::Other
        };
        let path = within.iter().map(|part| part.to_string_lossy().into_owned()).collect();
        entries.push(ArchiveEntry {
            path,
            kind,
            size: metadata.len(),
            executable: modes::owner_may_run(&metadata),
            index: files.len(),
        });
        files.push(found.into_path());
    }
    Ok((Archive::Folder(files), entries))
}
