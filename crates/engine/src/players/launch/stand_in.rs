//! Running a script only to see what it does, where it can change none of its user's files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::recipe::Launch;
use super::spawner::Spawner;
use crate::listing::MOST_FILES;
use crate::os::files;
use crate::os::sandbox::{self};
use crate::os::scratch::Scratch;
use crate::players::process::Owner;

/// The largest file that is copied, and how much is copied in all.
const LARGEST_COPY: u64 = 1 << 20;
const MOST_COPIED: u64 = 32 << 20;

/// A launch, and the way to start it so that it leaves no trace.
pub struct StandIn {
    pub spawner: Spawner,
    pub launch: Launch,
    _folder: Option<Scratch>,
}

impl StandIn {
    /// A confined bot is harmless as it is. Any other is confined for the occasion: it reads all
    /// that its user can, and runs in a stand-in for its folder. `None` if this system has no
    /// sandbox.
    pub fn new(spawner: &Spawner, launch: &Launch) -> io::Result<Option<StandIn>> {
        let owner = Owner::new(spawner.owner.label.clone(), spawner.owner.observer.clone(), None);
        if spawner.is_confined() {
            let spawner = Spawner { owner, watch: None, ..spawner.clone() };
            return Ok(Some(StandIn { spawner, launch: launch.clone(), _folder: None }));
        } else if sandbox::prove().is_err() {
            return Ok(None);
        }
        let scratch = Scratch::new()?;
        let real_dir = Path::new(".").join(&launch.dir).canonicalize()?;
        let users_env = std::env::vars_os().filter(|(name, _)| name != "TMPDIR");
        let launch = Launch {
            dir: mirror_path(&real_dir, scratch.path())?,
            writable: Some(scratch.path().into()),
            env: users_env.chain(launch.env.iter().cloned()).collect(),
            ..launch.clone()
        };
        let spawner =
            Spawner { owner, sandbox: Some(vec!["/".into()]), watch: None, copied_folder: None };
        Ok(Some(StandIn { spawner, launch, _folder: Some(scratch) }))
    }
}

/// Mirrors a folder within `scratch`, and gives the mirror. The folder above is mirrored too,
/// for a script that is entered as `../bot.py` or reads `../data`.
fn mirror_path(real: &Path, scratch: &Path) -> io::Result<PathBuf> {
    let own = scratch.join(real.file_name().unwrap_or("top".as_ref()));
    fs::create_dir(&own)?;
    mirror(real, &own, MOST_COPIED)?;
    if let Some(parent) = real.parent() {
        mirror(parent, scratch, 0)?;
    }
    Ok(own)
}

/// Fills a folder with copies of another's small files, so that a script can write its log, and
/// with links to all else. At most `room` bytes are copied.
fn mirror(from: &Path, to: &Path, mut room: u64) -> io::Result<()> {
    for entry in fs::read_dir(from).into_iter().flatten().flatten().take(MOST_FILES) {
        let stand_in = to.join(entry.file_name());
        let size = entry.metadata().ok().filter(|found| found.is_file()).map(|found| found.len());
        match size.filter(|size| *size < LARGEST_COPY.min(room)) {
            Some(size) if fs::copy(entry.path(), &stand_in).is_ok() => room -= size,
            _ if stand_in.exists() => {}
            _ => files::link(&entry.path(), &stand_in)?,
        }
    }
    Ok(())
}
