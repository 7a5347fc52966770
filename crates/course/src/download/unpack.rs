//! Copies one submission into its folder and unpacks its nested archives, within size limits.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use ishitori_analysis::course::LeftOut;
use ishitori_analysis::text::quoted;
use ishitori_runner::listing::file_name;
use ishitori_runner::resolve::holds_candidate;
use ishitori_runner::sys::files;
use ishitori_runner::sys::scratch::Scratch;

use super::archive::{Archive, ArchiveMember, Listing, NameEncoding, is_archive};
use super::handouts::Handouts;
use super::layouts::RawSubmission;

/// The limit on the unpacked size of one submission, including its nested archives.
const MOST_BYTES: u64 = 256 << 20;
const MOST_FILES: usize = 10_000;
const DEEPEST_ARCHIVE: usize = 3;
/// A `.tar.gz` is decompressed whole, even the parts that are then left out.
const LARGEST_TAR: u64 = 2 << 30;

/// A file of the download cannot be read, through no fault of the student.
#[derive(Debug, thiserror::Error)]
#[error("its file {} cannot be read", quoted(.0))]
pub struct Unreadable(String);

/// Unpacks one submission into its folder, and tracks the files written so far.
pub struct Unpacker<'a> {
    dir: &'a Path,
    encoding: NameEncoding,
    handouts: &'a Handouts,
    file_count: usize,
    pub bytes: u64,
    /// Paths within the folder.
    pub files: Vec<String>,
    pub left_out: Vec<LeftOut>,
    /// The first name in an inner archive that could not be decoded.
    pub garbled: Option<String>,
}

impl<'a> Unpacker<'a> {
    pub fn new(dir: &'a Path, encoding: NameEncoding, handouts: &'a Handouts) -> Unpacker<'a> {
        Unpacker {
            dir,
            encoding,
            handouts,
            file_count: 0,
            bytes: 0,
            files: Vec::new(),
            left_out: Vec::new(),
            garbled: None,
        }
    }

    /// Copies a submission's files. Nested archives are opened only until a bot is found.
    pub fn unpack(&mut self, archive: &mut Archive, handin: &RawSubmission) -> Result<()> {
        fs::create_dir_all(self.dir)?;
        self.copy_all(archive, handin, "")?;
        let mut first_failure = None;
        for depth in 0.. {
            let inner = self.inner_archives();
            if inner.is_empty() || holds_candidate(self.dir) {
                break;
            }
            ensure!(
                depth < DEEPEST_ARCHIVE,
                "its archives are nested deeper than the limit of {DEEPEST_ARCHIVE}"
            );
            for name in inner {
                let failure = self.open_inner(&name)?;
                first_failure = first_failure.or(failure);
            }
        }
        for name in self.inner_archives() {
            let reason = "it is not opened, since a bot was found outside it";
            self.left_out.push(LeftOut::notable(name, reason));
        }
        match first_failure {
            Some(failure) if !holds_candidate(self.dir) => Err(failure),
            _ => Ok(()),
        }
    }

    fn inner_archives(&self) -> Vec<String> {
        self.files.iter().filter(|name| is_archive(name)).cloned().collect()
    }

    /// Replaces an archive by a folder of the same name. Returns the reason if it cannot be opened.
    fn open_inner(&mut self, name: &str) -> Result<Option<anyhow::Error>> {
        // On Windows, a file's name stays in use for as long as it is open.
        let aside = Scratch::within(self.dir.parent().unwrap_or(self.dir))?;
        let path = aside.path().join(file_name(name.as_ref()));
        fs::rename(self.dir.join(name), &path)?;
        let opened = Listing::open(&path, self.encoding, LARGEST_TAR);
        self.files.retain(|file| file != name);
        let mut listing = match opened {
            Ok(listing) => listing,
            Err(error) if is_disk_full(&error) => return Err(error),
            Err(error) => {
                self.left_out.push(LeftOut::notable(name, format!("{error:#}")));
                return Ok(Some(anyhow!("{} cannot be opened: {error:#}", quoted(name))));
            }
        };
        self.garbled = self.garbled.take().or(listing.garbled);
        let contents = RawSubmission::unowned(&listing.entries);
        self.copy_all(&mut listing.archive, &contents, &format!("{name}/"))?;
        Ok(None)
    }

    /// Copies a hand-in's files to paths that begin with `prefix`.
    fn copy_all(
        &mut self,
        archive: &mut Archive,
        handin: &RawSubmission,
        prefix: &str,
    ) -> Result<()> {
        for left_out in &handin.left_out {
            let path = format!("{prefix}{}", left_out.path);
            self.left_out.push(LeftOut { path, ..left_out.clone() });
        }
        let mut by_name = BTreeMap::new();
        for entry in &handin.entries {
            let name = format!("{prefix}{}", entry.shown());
            if self.handouts.include(archive, entry) {
                self.left_out.push(LeftOut::routine(name, Handouts::REASON));
            } else if by_name.insert(name.clone(), entry).is_some() {
                let reason = "it was sent more than once, and only the last is used";
                self.left_out.push(LeftOut::notable(name, reason));
            }
        }
        self.file_count += by_name.len();
        ensure!(self.file_count <= MOST_FILES, "it has more than the limit of {MOST_FILES} files");
        let claimed =
            by_name.values().fold(self.bytes, |sum, entry| sum.saturating_add(entry.size));
        ensure_within_limit(claimed)?;
        for (name, entry) in by_name {
            let name = self.free_name(name);
            let copied = self.copy(archive, entry, &name);
            // Only a nested archive was made by the student, so only its errors are their fault.
            self.bytes += match prefix {
                "" => copied.context(Unreadable(name.clone()))?,
                _ => copied
                    .with_context(|| format!("its file {} cannot be unpacked", quoted(&name)))?,
            };
            ensure_within_limit(self.bytes)?;
            self.files.push(name);
        }
        Ok(())
    }

    /// The name under which a file is stored. The file system may reject the original name, or
    /// treat it as equal to another that differs only in letter case.
    fn free_name(&self, name: String) -> String {
        let storable = Vec::from_iter(name.split('/').map(files::storable_name)).join("/");
        let (stem, suffix) = storable.split_at(
            storable
                .rfind('.')
                .filter(|&at| Some(at) > storable.rfind('/'))
                .unwrap_or(storable.len()),
        );
        let numbered = (2..).map(|number| format!("{stem} ({number}){suffix}"));
        let mut names = [storable.clone()].into_iter().chain(numbered);
        names.find(|name| !self.dir.join(name).is_file()).expect("there are only so many files")
    }

    /// Copies at most one byte past the limit, whatever size the archive claims.
    fn copy(&self, archive: &mut Archive, entry: &ArchiveMember, name: &str) -> Result<u64> {
        let to = self.dir.join(name);
        fs::create_dir_all(to.parent().unwrap_or(self.dir))?;
        let mut content = archive.content(entry)?.take(MOST_BYTES - self.bytes + 1);
        Ok(io::copy(&mut content, &mut files::create_private(&to, entry.executable)?)?)
    }
}

fn ensure_within_limit(bytes: u64) -> Result<()> {
    ensure!(bytes <= MOST_BYTES, "it unpacks to more than the limit of {} MiB", MOST_BYTES >> 20);
    Ok(())
}

/// Whether unpacking failed for lack of disk space, which must not cost a student their grade.
pub fn is_disk_full(error: &anyhow::Error) -> bool {
    error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()).any(|cause| {
        matches!(cause.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
    })
}
