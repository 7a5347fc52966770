//! The folder that `grade` writes, in which nothing but its own earlier files is replaced.
//!
//! Wherever a run is killed, the next one knows all that it left as its own.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::context::RunContext;
use crate::ledger::{self, LEDGER};
use crate::os::files::start_of;
use crate::os::locks::{LockError, try_lock};
use crate::os::scratch::Scratch;
use crate::os::threads;
use crate::upload::{FEEDBACK_ZIP, FILLED_SHEET, UPLOAD};

/// Excel takes a CSV file without it for a legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// How every grades.csv begins.
const FIRST_TITLES: &str = "bot,id,status,score";
/// Every page of ours has this near its top.
const SIGNATURE: &str = r#"<meta name="generator" content="Ishitori">"#;
/// How the name of a [`Scratch`] folder begins.
const STAGING_PREFIX: &str = "ishitori-";
/// The page that vouches for the workbook and the upload, which have no signature of their own.
const INDEX: &str = "index.html";

pub struct GradesFolder {
    dir: PathBuf,
    /// Held from the start if the folder is there, since an update goes on from what it has read.
    lock: Option<File>,
}

/// What earlier runs have left in the folder.
#[derive(Default)]
struct Earlier {
    files: Vec<PathBuf>,
    /// The staging folders of runs that were killed.
    staging: Vec<PathBuf>,
}

impl GradesFolder {
    /// Checks that the folder may be written. Nothing there is changed yet.
    pub fn claim(dir: &Path, input: &Path) -> Result<GradesFolder> {
        let absolute = std::path::absolute(dir)?;
        let real = absolute.ancestors().find_map(|above| above.canonicalize().ok());
        let is_within = real
            .zip(input.canonicalize().ok())
            .is_some_and(|(real, input)| real.starts_with(input));
        ensure!(
            !is_within,
            "{} lies among the submissions, which are never changed\nhelp: choose another --out",
            dir.display()
        );
        ensure!(
            dir.is_dir() || !dir.exists(),
            "{} is a file\nhelp: choose another --out",
            dir.display()
        );
        let folder =
            GradesFolder { dir: dir.into(), lock: dir.exists().then(|| lock(dir)).transpose()? };
        folder.earlier()?;
        Ok(folder)
    }

    /// Writes a file at each of `paths`, with the `content` for its index. The old files stay
    /// until all the new ones are made.
    pub fn write(
        &self,
        paths: &[String],
        content: impl Fn(usize) -> Result<Vec<u8>> + Sync,
        context: &RunContext,
    ) -> Result<()> {
        let cannot_write = || format!("cannot write to {}", self.dir.display());
        fs::create_dir_all(&self.dir).with_context(cannot_write)?;
        let _lock = self.lock.is_none().then(|| lock(&self.dir)).transpose()?;
        let earlier = self.earlier()?;
        let replace = || {
            earlier.staging.iter().try_for_each(fs::remove_dir_all)?;
            let staging = Scratch::within(&self.dir)?;
            let progress = context.observer.begin("writing feedback", paths.len() as u64);
            let staged = threads::map(context.jobs, &Vec::from_iter(0..paths.len()), |&index| {
                let file = staging.path().join(index.to_string());
                fs::write(&file, content(index)?)?;
                progress.advance(1);
                Ok(file)
            })?;
            self.move_in(&staged, paths, &earlier.files)
        };
        replace().with_context(cannot_write)
    }

    /// Each new file takes the place of its old one in one step, and the index goes first.
    fn move_in(&self, staged: &[PathBuf], paths: &[String], old: &[PathBuf]) -> Result<()> {
        let targets: Vec<PathBuf> = paths.iter().map(|path| self.dir.join(path)).collect();
        let renewed: HashSet<&PathBuf> = targets.iter().collect();
        old.iter().filter(|file| !renewed.contains(file)).try_for_each(fs::remove_file)?;
        // This fails unless the folder is empty, as after a run that has no upload.
        let _ = fs::remove_dir(self.dir.join(UPLOAD));
        let index = self.dir.join(INDEX);
        let mut moves = Vec::from_iter(staged.iter().zip(&targets));
        moves.sort_by_key(|(_, target)| **target != index);
        for (file, target) in moves {
            target.parent().map(fs::create_dir_all).transpose()?;
            fs::rename(file, target)?;
        }
        Ok(())
    }

    /// It is an error to find anything that no earlier run has left.
    fn earlier(&self) -> Result<Earlier> {
        let mut earlier = Earlier::default();
        if !self.dir.exists() {
            return Ok(earlier);
        }
        let mut entries = WalkDir::new(&self.dir).min_depth(1).into_iter();
        while let Some(entry) = entries.next().transpose()? {
            match (entry.depth(), &*entry.file_name().to_string_lossy()) {
                (_, ".DS_Store") => {}
                (1, "~$grades.xlsx" | ".~lock.grades.xlsx#" | ".~lock.grades.csv#") => bail!(
                    "the gradebook in {} is open in a spreadsheet\nhelp: close it, and run again",
                    self.dir.display()
                ),
                (1, "feedback" | UPLOAD) if entry.file_type().is_dir() => {}
                (1, _) if is_staging(&entry) => {
                    entries.skip_current_dir();
                    earlier.staging.push(entry.into_path());
                }
                _ if self.is_own_file(&entry) => earlier.files.push(entry.into_path()),
                _ => bail!(
                    "{} was not written by `referee grade`, so its folder is not overwritten\n\
                     help: move it away, or choose another --out",
                    entry.path().display()
                ),
            }
        }
        Ok(earlier)
    }

    fn is_own_file(&self, entry: &DirEntry) -> bool {
        let start = |path: &Path| {
            String::from_utf8_lossy(&start_of(path, 1000).unwrap_or_default()).into_owned()
        };
        let is_upload =
            [FILLED_SHEET, FEEDBACK_ZIP].iter().any(|path| entry.path().ends_with(path));
        entry.file_type().is_file()
            && match (entry.depth(), &*entry.file_name().to_string_lossy()) {
                (1, "grades.csv") => start(entry.path())
                    .trim_start_matches(BYTE_ORDER_MARK)
                    .starts_with(FIRST_TITLES),
                (1, LEDGER) => start(entry.path()).contains(ledger::SIGNATURE),
                _ if is_upload => start(&self.dir.join(INDEX)).contains(SIGNATURE),
                (1, "grades.xlsx") => start(&self.dir.join(INDEX)).contains(SIGNATURE),
                (1, INDEX | "teacher.html") | (2, _) => start(entry.path()).contains(SIGNATURE),
                _ => false,
            }
    }
}

/// Keeps other runs from writing to a folder, where the file system has locks.
fn lock(dir: &Path) -> Result<File> {
    let folder = File::open(dir).with_context(|| format!("cannot read {}", dir.display()))?;
    if let Err(LockError::HeldByAnother) = try_lock(&folder) {
        bail!(
            "another `referee grade` is writing to {}\nhelp: wait for it, or choose another --out",
            dir.display()
        );
    }
    Ok(folder)
}

/// Whether an entry is a scratch folder that holds nothing but numbered files.
fn is_staging(entry: &DirEntry) -> bool {
    let is_numbered = |file: std::io::Result<fs::DirEntry>| {
        file.is_ok_and(|file| {
            file.file_type().is_ok_and(|kind| kind.is_file())
                && file.file_name().to_string_lossy().parse::<usize>().is_ok()
        })
    };
    entry.file_type().is_dir()
        && entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX)
        && fs::read_dir(entry.path()).is_ok_and(|mut files| files.all(is_numbered))
}
