//! An archive of any format, open for reading.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::entry::ArchiveMember;
use super::folder::{self, Files};
use super::format::{self, Format};
use super::names::{NameEncoding, NameReader};
use super::zip::{self, Zip};
use super::{litter, tar};

pub enum Archive {
    Files(Vec<PathBuf>),
    Zip(Zip),
    Tar(File),
}

pub struct Listing {
    pub archive: Archive,
    pub entries: Vec<ArchiveMember>,
    /// The first name that could not be decoded.
    pub garbled: Option<String>,
}

impl Listing {
    /// Lists a folder or an archive. `most_bytes` limits the decompressed size of a `.tar.gz`.
    pub fn open(path: &Path, encoding: NameEncoding, most_bytes: u64) -> Result<Listing> {
        let mut names = NameReader::new(encoding);
        let mut listing = if path.is_dir() {
            Listing::of_files(folder::list(path, &mut names)?)
        } else {
            let mut packed = Listing::of_packed(path, &mut names, most_bytes)?;
            litter::mark(&mut packed.entries);
            packed
        };
        listing.entries.retain(|entry| !entry.path.is_empty());
        Ok(Listing { garbled: names.garbled, ..listing })
    }

    /// Lists one file as it is, even if it is an archive.
    pub fn of_one_file(path: &Path) -> Result<Listing> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut files = Files::default();
        files.add(path, vec![name.into()], &path.metadata()?);
        Ok(Listing::of_files(files))
    }

    fn of_files(files: Files) -> Listing {
        Listing { archive: Archive::Files(files.paths), entries: files.entries, garbled: None }
    }

    fn of_packed(path: &Path, names: &mut NameReader, most_bytes: u64) -> Result<Listing> {
        let file = File::open(path)?;
        let (format, name) = format::detect(path).context("it is no zip, tar or tar.gz")?;
        let listing = match format {
            Format::Zip => Listing::of_zip(file, names),
            Format::Tar => Listing::of_tar(file, names),
            Format::GzippedTar => {
                tar::decompress(file, most_bytes).and_then(|tar| Listing::of_tar(tar, names))
            }
            Format::Unsupported => {
                bail!("its kind is {name}, and only zip, tar and tar.gz are read")
            }
        };
        listing.with_context(|| format!("reading it as a {name} fails"))
    }

    fn of_zip(file: File, names: &mut NameReader) -> Result<Listing> {
        let mut opened = Zip::new(BufReader::new(file))?;
        let entries = zip::list(&mut opened, names)?;
        Ok(Listing { archive: Archive::Zip(opened), entries, garbled: None })
    }

    fn of_tar(file: File, names: &mut NameReader) -> Result<Listing> {
        let entries = tar::list(&file, names)?;
        let length = file.metadata()?.len();
        if entries.iter().any(|entry| entry.location.saturating_add(entry.size) > length) {
            bail!("it is cut short");
        }
        Ok(Listing { archive: Archive::Tar(file), entries, garbled: None })
    }
}

impl Archive {
    pub fn content(&mut self, entry: &ArchiveMember) -> Result<Box<dyn Read + '_>> {
        Ok(match self {
            Archive::Files(paths) => Box::new(File::open(&paths[entry.location as usize])?),
            Archive::Zip(zip) => Box::new(zip.by_index(entry.location as usize)?),
            Archive::Tar(file) => {
                file.seek(SeekFrom::Start(entry.location))?;
                Box::new(Read::take(&*file, entry.size))
            }
        })
    }

    /// Reads up to `most_bytes` of an entry as text. Invalid UTF-8 is replaced.
    pub fn text(&mut self, entry: &ArchiveMember, most_bytes: u64) -> Result<String> {
        let mut bytes = Vec::new();
        self.content(entry)?.take(most_bytes).read_to_end(&mut bytes)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}
