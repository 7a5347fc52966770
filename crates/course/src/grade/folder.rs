//! The folder that `grade` writes. Only a file that is exactly as the referee wrote it is ever
//! replaced or removed. Any other file in the way is moved into `kept`.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use ishitori_analysis::text::{hex, list_some};
use ishitori_render::gradebook::CLASS_FILES;
use ishitori_runner::context::RunContext;
use ishitori_runner::listing::file_name;
use ishitori_runner::sys::files::{hash_of, is_in_use, open_folder_lock, try_lock};
use ishitori_runner::sys::scratch::{PREFIX, Scratch};
use ishitori_runner::sys::threads;
use sha2::{Digest, Sha256};

use crate::ledger::{ADJUSTMENTS, ADJUSTMENTS_HEADER, LEDGER, Ledger, Manifest};
use crate::upload::UPLOAD;

const KEPT: &str = "kept";
/// The lock files that Excel and LibreOffice put beside the gradebook while it is open.
const SPREADSHEET_LOCKS: [&str; 3] = ["~$grades.xlsx", ".~lock.grades.xlsx#", ".~lock.grades.csv#"];
const MOST_NAMED: usize = 10;

pub struct GradesFolder {
    dir: PathBuf,
    /// Held from before the ledger is read until the run ends.
    lock: Option<File>,
    was_created: bool,
}

impl GradesFolder {
    /// Creates the folder, locks it, and checks that it can be written.
    pub fn claim<'a>(
        dir: &Path,
        mut inputs: impl Iterator<Item = &'a Path>,
    ) -> Result<GradesFolder> {
        let absolute = std::path::absolute(dir)?;
        let real =
            absolute.ancestors().find_map(|above| above.canonicalize().ok()).unwrap_or_default();
        ensure!(
            !inputs.any(|input| input.canonicalize().is_ok_and(|input| real.starts_with(input))),
            "{} lies among the submissions, which are never changed\nhelp: choose another --out",
            dir.display()
        );
        ensure!(
            dir.is_dir() || !dir.exists(),
            "{} is a file\nhelp: choose another --out",
            dir.display()
        );
        let unwritable = |error| {
            anyhow!("cannot write to {}: {error}\nhelp: choose another --out", dir.display())
        };
        let was_created = !dir.exists();
        fs::create_dir_all(dir).map_err(unwritable)?;
        let folder = GradesFolder { dir: dir.into(), lock: Some(lock(dir)?), was_created };
        let subfolders = ["feedback", UPLOAD].map(|name| dir.join(name));
        for each in subfolders.iter().filter(|it| it.exists()).chain([&folder.dir]) {
            Scratch::within(each).map_err(unwritable)?;
        }
        Ok(folder)
    }

    /// Refuses a folder whose files cannot be replaced now, or that seems to serve another purpose.
    pub fn check(&self, written: &Manifest) -> Result<()> {
        let dir = &self.dir;
        let mut fixed = CLASS_FILES.iter().map(|name| dir.join(name));
        if let Some(foreign) = fixed.find(|file| written.is_empty() && file.exists()) {
            bail!(
                "{} was not written by `referee grade`, so its folder is not used\n\
                 help: move it away, or choose another --out",
                foreign.display()
            );
        } else if let Some(open) =
            written.keys().map(|path| dir.join(path)).find(|file| is_in_use(file))
        {
            bail!(
                "{} is open in another program, so it cannot be replaced\nhelp: close it, and run again",
                open.display()
            );
        }
        ensure!(
            !SPREADSHEET_LOCKS.iter().any(|name| dir.join(name).exists()),
            "the gradebook in {} is open in a spreadsheet\nhelp: close it, and run again",
            dir.display()
        );
        Ok(())
    }

    /// Writes the `content` of each of `paths`, and the ledger with their hashes. The old files
    /// stay until all the new ones have been staged.
    pub fn write(
        &self,
        paths: &[String],
        content: impl Fn(&str) -> Result<Vec<u8>> + Sync,
        ledger: &mut Ledger,
        context: &RunContext,
    ) -> Result<()> {
        self.check(&ledger.written)?;
        let mut replace = || -> Result<()> {
            self.remove_stale_staging()?;
            let staging = Scratch::within(&self.dir)?;
            let staged = |index: usize| staging.path().join(index.to_string());
            let progress = context.observer.begin("writing feedback", paths.len() as u64);
            let hashes = threads::map(context.jobs, &Vec::from_iter(0..paths.len()), |&index| {
                let bytes = content(&paths[index])?;
                fs::write(staged(index), &bytes)?;
                progress.advance(1);
                Ok((paths[index].clone(), Some(hex(&Sha256::digest(bytes)))))
            })?;
            let old = std::mem::replace(&mut ledger.written, hashes.into_iter().collect());
            fs::write(staged(paths.len()), ledger.to_bytes()?)?;

            self.make_room(&old, &ledger.written, context)?;
            // The ledger goes first. If the run is killed after that, the next one renders the rest.
            fs::rename(staged(paths.len()), self.dir.join(LEDGER))?;
            for (index, path) in paths.iter().enumerate() {
                move_file(&staged(index), &self.dir.join(path))?;
            }
            match File::create_new(self.dir.join(ADJUSTMENTS)) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
                file => Ok(file?.write_all(ADJUSTMENTS_HEADER.as_bytes())?),
            }
        };
        replace().with_context(|| format!("cannot write to {}", self.dir.display()))
    }

    /// Copies the ledger into `kept`, before a run replaces results that it cannot compute again.
    pub fn keep_ledger(&self, context: &RunContext) -> Result<()> {
        let kept_dir = self.next_kept_dir();
        let copy = kept_dir.join(LEDGER);
        fs::create_dir_all(&kept_dir)
            .and_then(|()| fs::copy(self.dir.join(LEDGER), &copy))
            .with_context(|| format!("cannot write to {}", kept_dir.display()))?;
        context.observer.note(&format!(
            "the earlier results are kept in {}; to go back, copy that file into {}, and run --update \
             with the earlier assignment",
            copy.display(),
            self.dir.display()
        ));
        Ok(())
    }

    fn next_kept_dir(&self) -> PathBuf {
        let mut numbered = (1..).map(|number| self.dir.join(KEPT).join(number.to_string()));
        numbered.find(|dir| !dir.exists()).expect("there are only so many folders")
    }

    /// Removes obsolete files, and moves any file that the teacher may have changed into `kept`.
    fn make_room(&self, old: &Manifest, new: &Manifest, context: &RunContext) -> Result<()> {
        let kept_dir = self.next_kept_dir();
        let is_within = |path: &&String| {
            Path::new(path).components().all(|it| matches!(it, Component::Normal(_)))
        };
        let unwanted = old.keys().filter(|path| !new.contains_key(*path)).filter(is_within);
        let mut kept = Vec::new();
        for path in unwanted.chain(new.keys()) {
            let file = self.dir.join(path);
            if file.symlink_metadata().is_err() {
                continue;
            } else if old.get(path).is_none_or(|hash| hash.is_none() || *hash != hash_of(&file)) {
                move_file(&file, &kept_dir.join(path))?;
                kept.push(path);
            } else if !new.contains_key(path) {
                fs::remove_file(file)?;
            }
        }
        // This fails unless the folder is empty, as after a run that has no upload.
        let _ = fs::remove_dir(self.dir.join(UPLOAD));
        if !kept.is_empty() {
            let what = match old.values().any(Option::is_none) {
                true => "an earlier release wrote these files, and you may have changed them",
                false => "these files are not as the referee wrote them",
            };
            context.observer.warn(&format!(
                "{what}, so they are kept in {}: {}\n\
                 help: to change a grade for good, enter it in {}, and run with --update",
                kept_dir.display(),
                list_some(kept.iter(), MOST_NAMED, "and"),
                self.dir.join(ADJUSTMENTS).display()
            ));
        }
        Ok(())
    }

    /// Removes the staging folders of runs that were killed while writing.
    fn remove_stale_staging(&self) -> io::Result<()> {
        let is_numbered = |file: io::Result<fs::DirEntry>| {
            file.is_ok_and(|file| {
                file.path().is_file() && file_name(&file.path()).parse::<usize>().is_ok()
            })
        };
        for entry in fs::read_dir(&self.dir)? {
            let path = entry?.path();
            if file_name(&path).starts_with(PREFIX)
                && !path.is_symlink()
                && fs::read_dir(&path).is_ok_and(|mut files| files.all(is_numbered))
            {
                fs::remove_dir_all(path)?;
            }
        }
        Ok(())
    }
}

impl Drop for GradesFolder {
    /// A run that has written nothing leaves no folder.
    fn drop(&mut self) {
        // On Windows the lock is a file in the folder.
        drop(self.lock.take());
        if self.was_created {
            let _ = fs::remove_dir(&self.dir);
        }
    }
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map(fs::create_dir_all).transpose()?;
    fs::rename(from, to)
}

/// Keeps other runs from writing to a folder, where the file system has locks.
fn lock(dir: &Path) -> Result<File> {
    let folder = open_folder_lock(dir).with_context(|| format!("cannot read {}", dir.display()))?;
    if let Err(TryLockError::WouldBlock) = try_lock(&folder) {
        bail!(
            "another `referee grade` is writing to {}\nhelp: wait for it, or choose another --out",
            dir.display()
        );
    }
    Ok(folder)
}
