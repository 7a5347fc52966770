//! The file that a run is to be recorded in: a new one, or one to resume.

use std::fs::{File, TryLockError};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ishitori_analysis::plan::{Plan, Shard};
use ishitori_analysis::progress::Observer;
use ishitori_runner::sys::files;

use super::file_watch::FileWatch;
use super::recorder::Recorder;
use crate::record::difference::{require_same_bots, require_same_plan};
use crate::record::format::Header;
use crate::record::merging::Merged;
use crate::record::reading::{Reader, RecordEnd, Tracked, decoded};

/// Where a run is to be recorded. Nothing there has been changed yet.
pub struct Destination {
    path: PathBuf,
    /// The file to resume, locked.
    file: Option<File>,
    /// The contents of the file to resume, or `None` if the file is new or its header is truncated.
    earlier: Option<EarlierRun>,
}

/// The part of a run that is in its record already.
struct EarlierRun {
    games: Merged,
    end: RecordEnd,
    /// The release that began the record.
    release: String,
}

impl EarlierRun {
    fn read(
        file: &File,
        path: &Path,
        keep_samples: bool,
        observer: &dyn Observer,
    ) -> Result<Option<EarlierRun>> {
        let input = Tracked::new(file.try_clone()?, Some(observer));
        let Some(mut reader) = Reader::begin(&path.display().to_string(), input)? else {
            return Ok(None);
        };
        let mut games = Merged::new(&reader.plan, keep_samples).with_sample_games();
        games.absorb(&mut reader)?;
        Ok(Some(EarlierRun { games, end: reader.end(), release: reader.release }))
    }
}

impl Destination {
    /// Refuses an existing file, unless it is to be resumed; then locks and reads it.
    pub fn claim(
        path: &Path,
        resume: bool,
        keep_samples: bool,
        observer: &dyn Observer,
    ) -> Result<Destination> {
        if path.symlink_metadata().is_err() {
            return Ok(Destination { path: path.into(), file: None, earlier: None });
        } else if !resume {
            bail!(
                "{} exists, and a record is never overwritten\n\
                 help: continue it with --resume, or choose another file",
                path.display()
            );
        } else if !path.is_file() {
            bail!("{} is not a file, so it cannot be resumed", path.display());
        }
        let file = open_locked(path, false, observer)?;
        let earlier = EarlierRun::read(&file, path, keep_samples, observer)?;
        Ok(Destination { path: path.into(), file: Some(file), earlier })
    }

    /// The seed of the run that is being resumed.
    pub fn seed(&self) -> Option<u64> {
        self.earlier.as_ref().map(|earlier| earlier.games.plan.seed)
    }

    /// Prepares the file for the plan's games, and returns the games that it already holds.
    pub fn begin(
        self,
        plan: &Plan,
        shard: Option<Shard>,
        watch: FileWatch,
        observer: &dyn Observer,
    ) -> Result<(Recorder, Option<Merged>)> {
        let Destination { path, file, earlier, .. } = self;
        let mut start = Vec::new();
        match &earlier {
            Some(EarlierRun { games, end, release }) => {
                let doubt = match release == env!("CARGO_PKG_VERSION") {
                    true => String::new(),
                    false => format!(", or since only release {release}, which began it, can"),
                };
                let complaint =
                    format!("cannot resume {}, since the plan has changed{doubt}", path.display());
                require_same_plan(&games.plan, plan, &complaint)?;
                require_same_bots(&games.bots, &watch.bots, &games.written, &complaint)?;
                start.extend(end.unterminated.then_some(b'\n'));
                // A record's last header determines its scoring.
                if games.plan.scoring != plan.scoring {
                    Header::write(&mut start, plan, &watch.bots, shard);
                }
            }
            None => Header::write(&mut start, plan, &watch.bots, shard),
        }
        let length = earlier.as_ref().map_or(0, |earlier| earlier.end.length);
        let mut file = match file {
            Some(file) => without_byte_order_mark(file, &path)
                .with_context(|| format!("cannot rewrite {} as UTF-8", path.display()))?,
            None => open_locked(&path, true, observer)?,
        };
        // Truncating a file, even an empty one, makes ext4 wait for the disk when it is closed.
        if file.metadata()?.len() > length {
            file.set_len(length)
                .with_context(|| format!("cannot write the record {}", path.display()))?;
        }

        file.seek(io::SeekFrom::End(0))?;

        let recorder = Recorder::new(path, file, watch);
        recorder.append(&start)?;
        Ok((recorder, earlier.map(|earlier| earlier.games)))
    }
}

fn open_locked(path: &Path, create: bool, observer: &dyn Observer) -> Result<File> {
    let file = File::options().read(true).write(true).create_new(create).open(path);
    let file = file.with_context(|| format!("cannot open the record {}", path.display()))?;
    match files::try_lock(&file) {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => bail!(
            "another run is writing {}\nhelp: wait for it to end, or choose another file",
            path.display()
        ),
        // Some cluster file systems have no locks, and shards are played there.
        Err(TryLockError::Error(error)) => {
            observer.warn(&format!("cannot lock {}: {error}", path.display()))
        }
    }
    Ok(file)
}

/// Atomically replaces a file that has a byte-order mark with its plain UTF-8 form.
fn without_byte_order_mark(mut file: File, path: &Path) -> io::Result<File> {
    let mut start = [0; 3];
    let read = files::read_at(&file, &mut start, 0)?;
    if encoding_rs::Encoding::for_bom(&start[..read]).is_none() {
        return Ok(file);
    }
    let path = path.canonicalize()?;
    let mut copy = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.rewind()?;
    io::copy(&mut decoded(&file), &mut copy)?;
    copy.as_file().set_permissions(file.metadata()?.permissions())?;
    copy.as_file().sync_all()?;
    // No other process knows the copy yet, so locking fails only if locks are unsupported.
    let _ = files::try_lock(copy.as_file());
    // Windows cannot replace a file that is open.
    drop(file);
    Ok(copy.persist(path)?)
}
