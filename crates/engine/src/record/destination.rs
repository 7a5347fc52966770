//! The file that a run is to be recorded in: a new one, or one to resume.

use std::fs::File;
use std::io::{self, Seek};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ishitori_analysis::plan::{Admission, Bot, BotSource, Plan, Shard};
use ishitori_analysis::progress::Observer;
use rustix::fs::{FlockOperation, flock};
use rustix::io::Errno;

use super::difference::{require_same_files, require_same_plan};
use super::header::{FIRST_RELEASE, Header};
use super::line_reader::{RecordEnd, decoded};
use super::merge::Merged;
use super::reader::Reader;
use super::recorder::Recorder;
use super::tracked::Tracked;
use super::write_watch::WriteWatch;

/// Where a run is to be recorded. Nothing there has been changed yet.
pub struct Destination {
    path: PathBuf,
    /// The file to resume, locked.
    file: Option<File>,
    /// What it holds, unless it ends within its header.
    earlier: Option<(Merged, RecordEnd)>,
    release: String,
}

impl Destination {
    /// Refuses an existing file, unless it is to be resumed; then locks and reads it.
    pub fn claim(
        path: &Path,
        resume: bool,
        keep_samples: bool,
        observer: &dyn Observer,
    ) -> Result<Destination> {
        let mut destination =
            Destination { path: path.into(), file: None, earlier: None, release: String::new() };
        if path.symlink_metadata().is_err() {
            return Ok(destination);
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
        if let Some(mut reader) = Reader::begin(
            &path.display().to_string(),
            Tracked::new(file.try_clone()?, Some(observer)),
        )? {
            let mut merged = Merged::new(&reader.plan, keep_samples).with_specimens();
            merged.absorb(&mut reader)?;
            destination.earlier = Some((merged, reader.end()));
            destination.release = reader.release;
        }
        destination.file = Some(file);
        Ok(destination)
    }

    /// The seed of the run that is being resumed.
    pub fn seed(&self) -> Option<u64> {
        self.earlier.as_ref().map(|(merged, _)| merged.plan.seed)
    }

    /// Takes out of a plan the bots that are found in a folder now, but that the release which
    /// began the record passed over or could not start.
    pub fn leave_out_new_kinds(&self, plan: &mut Plan) {
        let Some((earlier, _)) = self.earlier.as_ref().filter(|_| self.release == FIRST_RELEASE)
        else {
            return;
        };
        let is_new = |bot: &&Bot| {
            let played =
                earlier.plan.events.iter().any(|event| event.index_of(&bot.name).is_some());
            let listed = earlier.plan.bots.iter().any(|old| old.name == bot.name);
            !played
                && (bot.admission == Admission::Tentative
                    || listed && matches!(bot.source, BotSource::Source(_)))
        };
        let new: Vec<String> =
            plan.bots.iter().filter(is_new).map(|bot| bot.name.clone()).collect();
        for (event, old) in plan.events.iter_mut().zip(&earlier.plan.events) {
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
        watch: WriteWatch,
        observer: &dyn Observer,
    ) -> Result<(Recorder, Option<Merged>)> {
        let Destination { path, file, earlier, .. } = self;
        let mut start = Vec::new();
        match &earlier {
            Some((merged, end)) => {
                let complaint =
                    format!("cannot resume {}, since the plan has changed", path.display());
                require_same_plan(&merged.plan, plan, &complaint)?;
                require_same_files(&merged.plan, plan, &merged.written, &complaint)?;
                start.extend(end.unterminated.then_some(b'\n'));
            }
            None => Header::write(&mut start, plan, shard),
        }
        let (merged, end) = earlier.unzip();
        let length = end.unwrap_or_default().length;
        let file = match file {
            Some(file) => without_mark(file, &path)
                .with_context(|| format!("cannot rewrite {} as UTF-8", path.display()))?,
            None => open_locked(&path, true, observer)?,
        };
        // Cutting a file, even an empty one, has ext4 wait for the disk when it is closed.
        if file.metadata()?.len() > length {
            file.set_len(length)
                .with_context(|| format!("cannot write the record {}", path.display()))?;
        }
        let recorder = Recorder::new(path, file, watch);
        recorder.append(&start)?;
        Ok((recorder, merged))
    }
}

fn open_locked(path: &Path, new: bool, observer: &dyn Observer) -> Result<File> {
    let file = File::options().read(true).append(true).create_new(new).open(path);
    let file = file.with_context(|| format!("cannot open the record {}", path.display()))?;
    match flock(&file, FlockOperation::NonBlockingLockExclusive) {
        Ok(()) => {}
        Err(Errno::WOULDBLOCK) => bail!(
            "another run is writing {}\nhelp: wait for it to end, or choose another file",
            path.display()
        ),
        // Some cluster file systems have no locks, and shards are played there.
        Err(error) => observer.warn(&format!("cannot lock {}: {error}", path.display())),
    }
    Ok(file)
}

/// Replaces a file that has a byte-order mark with its UTF-8 form, in one step.
fn without_mark(mut file: File, path: &Path) -> io::Result<File> {
    let mut start = [0; 3];
    let read = file.read_at(&mut start, 0)?;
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
    let _ = flock(&copy, FlockOperation::NonBlockingLockExclusive);
    Ok(copy.persist(path)?)
}
