//! The file that a run is to be recorded in: a new one, or one to resume.

use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ishitori_analysis::plan::{Admission, Bot, BotSource, Plan, Shard};
use ishitori_analysis::progress::Observer;

use super::file_watch::FileWatch;
use super::recorder::Recorder;
use crate::os::locks::{self, LockError};
use crate::record::difference::{require_same_files, require_same_plan};
use crate::record::format::{FIRST_RELEASE, Header};
use crate::record::merging::Merged;
use crate::record::reading::{Reader, RecordEnd, Tracked, decoded};

/// Where a run is to be recorded. Nothing there has been changed yet.
pub struct Destination {
    path: PathBuf,
    /// The file to resume, locked.
    file: Option<File>,
    /// What the file to resume holds, unless it ends within its header.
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
        let mut games = Merged::new(&reader.plan, keep_samples).with_specimens();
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

    /// Takes out of a plan the bots that are found in a folder now, but that the release which
    /// began the record passed over or could not start.
    pub fn leave_out_new_kinds(&self, plan: &mut Plan) {
        let old_plan = match &self.earlier {
            Some(earlier) if earlier.release == FIRST_RELEASE => &earlier.games.plan,
            _ => return,
        };
        let is_new = |bot: &&Bot| {
            let played = old_plan.events.iter().any(|event| event.index_of(&bot.name).is_some());
            let listed = old_plan.bots.iter().any(|old| old.name == bot.name);
            !played
                && (bot.admission == Admission::Tentative
                    || listed && matches!(bot.source, BotSource::Source(_)))
        };
        let new: Vec<String> =
            plan.bots.iter().filter(is_new).map(|bot| bot.name.clone()).collect();
        for (event, old) in plan.events.iter_mut().zip(&old_plan.events) {
            event.bots.retain(|bot| !new.contains(bot));
            event
                .skipped
                .extend(old.skipped.iter().filter(|absence| new.contains(&absence.bot)).cloned());
        }
    }

    /// Readies the file for the plan's games, and gives those that it holds already.
    pub fn begin(
        self,
        plan: &Plan,
        shard: Option<Shard>,
        mut watch: FileWatch,
        observer: &dyn Observer,
    ) -> Result<(Recorder, Option<Merged>)> {
        let Destination { path, file, earlier, .. } = self;
        let mut start = Vec::new();
        match &earlier {
            Some(EarlierRun { games, end, .. }) => {
                let complaint =
                    format!("cannot resume {}, since the plan has changed", path.display());
                require_same_plan(&games.plan, plan, &complaint)?;
                require_same_files(&games.plan, plan, &games.written, &complaint)?;
                start.extend(end.unterminated.then_some(b'\n'));
            }
            None => Header::write(&mut start, plan, shard),
        }
        let length = earlier.as_ref().map_or(0, |earlier| earlier.end.length);
        let file = match file {
            Some(file) => without_byte_order_mark(file, &path)
                .with_context(|| format!("cannot rewrite {} as UTF-8", path.display()))?,
            None => open_locked(&path, true, observer)?,
        };
        // Cutting a file, even an empty one, has ext4 wait for the disk when it is closed.
        if file.metadata()?.len() > length {
            file.set_len(length)
                .with_context(|| format!("cannot write the record {}", path.display()))?;
        }
        watch.take_as_recorded(earlier.as_ref().map_or(plan, |earlier| &earlier.games.plan));
        let recorder = Recorder::new(path, file, watch);
        recorder.append(&start)?;
        Ok((recorder, earlier.map(|earlier| earlier.games)))
    }
}

fn open_locked(path: &Path, create: bool, observer: &dyn Observer) -> Result<File> {
    let file = File::options().read(true).append(true).create_new(create).open(path);
    let file = file.with_context(|| format!("cannot open the record {}", path.display()))?;
    match locks::try_lock(&file) {
        Ok(()) => {}
        Err(LockError::HeldByAnother) => bail!(
            "another run is writing {}\nhelp: wait for it to end, or choose another file",
            path.display()
        ),
        // Some cluster file systems have no locks, and shards are played there.
        Err(LockError::Unavailable(error)) => {
            observer.warn(&format!("cannot lock {}: {error}", path.display()))
        }
    }
    Ok(file)
}

/// Replaces a file that has a byte-order mark with its UTF-8 form, in one step.
fn without_byte_order_mark(mut file: File, path: &Path) -> io::Result<File> {
    let mut start = [0; 3];
    let read = locks::read_start(&file, &mut start)?;
    if encoding_rs::Encoding::for_bom(&start[..read]).is_none() {
        return Ok(file);
    }
    let path = path.canonicalize()?;
    let mut copy =
        tempfile::Builder::new().append(true).tempfile_in(path.parent().unwrap_or(&path))?;
    file.rewind()?;
    io::copy(&mut decoded(&file), &mut copy)?;
    copy.as_file().set_permissions(file.metadata()?.permissions())?;
    copy.as_file().sync_all()?;
    // Nobody else knows the copy yet, so this fails only where there are no locks.
    let _ = locks::try_lock(copy.as_file());
    Ok(copy.persist(path)?)
}
