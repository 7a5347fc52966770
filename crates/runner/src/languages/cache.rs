//! Building a bot, into a cache that is keyed by content.
//!
//! Which files a build reads is known only afterwards. So the cache has a folder for each
//! [`BuildKey`], and in that a folder for each build, with a list of the files that it read. A
//! build is reused if none of those files has changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, io};

use anyhow::anyhow;
use ishitori_analysis::asking::{Fault, Stop};
use ishitori_analysis::text::hex;
use sha2::{Digest, Sha256};
use walkdir::{DirEntry, WalkDir};

use crate::launch::Launch;
use crate::launch::Spawner;
use crate::launch::run_tool;
use crate::listing::file_name;
use crate::sys::files::{self, Moment};
use crate::sys::scratch::Scratch;
use crate::sys::threads::lock;
use crate::sys::{conventions, users};

const INPUTS_FILE: &str = "inputs.json";

/// The hash of each file that a build read, keyed by its path relative to the bot's folder. The
/// hash is `None` for a file that was looked for and not found.
type Inputs = BTreeMap<String, Option<String>>;

/// A hash of the build inputs that are known before the build runs.
#[derive(Clone)]
pub struct BuildKey(Sha256);

impl BuildKey {
    /// `tool` is the compiler, and a new version of it changes the key.
    pub fn new(tool: &Path) -> BuildKey {
        let version = tool.metadata().ok().map(|found| (found.len(), found.modified().ok()));
        let release = env!("CARGO_PKG_VERSION");
        let processor = std::env::consts::ARCH;
        BuildKey(Sha256::new()).with(format!("{release} {processor} {tool:?} {version:?}"))
    }

    pub fn with(mut self, part: impl AsRef<[u8]>) -> BuildKey {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    /// Adds a file's name and content.
    pub fn with_file(self, file: &Path) -> BuildKey {
        self.with(file_name(file)).with(files::hash_of(file).unwrap_or_default())
    }

    /// Adds all files in a folder. A sandboxed build could omit a file from its list of inputs, and
    /// so poison the cache for another submission with the same key.
    pub fn with_all_within(self, root: &Path) -> BuildKey {
        let all = WalkDir::new(root).sort_by_file_name().into_iter().flatten();
        all.filter(|entry| entry.file_type().is_file())
            .fold(self, |key, entry| key.with(entry.depth().to_le_bytes()).with_file(entry.path()))
    }

    fn folder_name(self) -> String {
        hex(&self.0.finalize()[..16])
    }
}

/// A build in progress.
pub struct Build<'a> {
    spawner: &'a Spawner,
    /// The folder for intermediate files, which are discarded.
    pub work: PathBuf,
    /// The output folder, whose contents go into the cache.
    pub out: PathBuf,
}

/// A finished build.
pub struct Built {
    /// The folder with its results.
    pub folder: PathBuf,
    /// The bot's files that the build read.
    pub inputs: Vec<PathBuf>,
}

/// Returns the build of the bot in `dir`. On a cache miss, `make` runs the build and returns the
/// files that it read or looked for.
///
/// Results are stored by an atomic rename, so two concurrent referees at worst both build.
pub fn cached(
    spawner: &Spawner,
    key: BuildKey,
    dir: &Path,
    make: impl FnOnce(&Build) -> Result<Vec<PathBuf>, Stop>,
) -> Result<Built, Stop> {
    let cache = match spawner.user {
        Some(_) => temporary_cache()?,
        None => cache_folder()?,
    };
    let builds = cache.join(key.with([u8::from(spawner.is_confined())]).folder_name());
    let mut earlier = fs::read_dir(&builds).into_iter().flatten().flatten();
    if let Some(built) = earlier.find_map(|entry| if_current(&entry.path(), dir)) {
        return Ok(built);
    }
    let unwritable = |error: io::Error| {
        Stop::Halt(anyhow!(
            "cannot build in {}: {error}\nhelp: set XDG_CACHE_HOME to a folder that can be written",
            cache.display()
        ))
    };
    fs::create_dir_all(&cache).map_err(unwritable)?;
    // Tools look for config files in parent folders, which a sandboxed tool may not read.
    let work = if spawner.is_confined() { Scratch::new() } else { Scratch::within(&cache) };
    let work = work.map_err(unwritable)?;
    let build = Build { spawner, work: work.path().into(), out: work.path().join("out") };
    fs::create_dir(&build.out).map_err(unwritable)?;

    let began = Moment::now();
    let mut read = make(&build)?;
    read.retain(|file| !file.starts_with(&build.work));
    let inputs = hash_inputs(&read, dir);
    // Cargo brings its lock file up to date as it builds.
    let has_changed =
        |file: &&PathBuf| began.precedes_change_of(file) && !file.ends_with("Cargo.lock");
    if let Some(file) = read.iter().find(has_changed) {
        let detail = format!("{} changed while it was being built", file.display());
        return Err(Fault::failure(detail, "run again once it is finished").into());
    }
    let folder = store(&build.out, &inputs, &builds, &cache).map_err(unwritable)?;
    if spawner.user.is_some() {
        users::let_all_read(&builds)?;
    }
    Ok(Built { folder, inputs: existing(&inputs, dir) })
}

pub fn cache_folder() -> io::Result<PathBuf> {
    let caches = files::home_or("XDG_CACHE_HOME", conventions::CACHE_IN_HOME);
    std::path::absolute(caches.unwrap_or_default().join("ishitori"))
}

/// The cache of bots that run as another user, who may not be able to read the usual one.
fn temporary_cache() -> io::Result<PathBuf> {
    static CACHE: Mutex<Option<Scratch>> = Mutex::new(None);
    let mut cache = lock(&CACHE);
    if let Some(cache) = &*cache {
        return Ok(cache.path().into());
    }
    let folder = cache.insert(Scratch::new()?).path();
    users::let_all_read(folder).map(|()| folder.into())
}

/// The cached build in `folder`, if none of its input files has changed.
fn if_current(folder: &Path, dir: &Path) -> Option<Built> {
    let inputs: Inputs = serde_json::from_slice(&fs::read(folder.join(INPUTS_FILE)).ok()?).ok()?;
    let is_current = inputs.iter().all(|(path, hash)| files::hash_of(&dir.join(path)) == *hash);
    is_current.then(|| Built { folder: folder.into(), inputs: existing(&inputs, dir) })
}

fn hash_inputs(read: &[PathBuf], dir: &Path) -> Inputs {
    let hashed = |file: &PathBuf| {
        let path = file.strip_prefix(dir).unwrap_or(file);
        (path.to_string_lossy().into_owned(), files::hash_of(file))
    };
    read.iter().map(hashed).collect()
}

fn existing(inputs: &Inputs, dir: &Path) -> Vec<PathBuf> {
    inputs.iter().filter(|(_, hash)| hash.is_some()).map(|(path, _)| dir.join(path)).collect()
}

/// Stores a build's results in a subfolder of `builds`, and returns that subfolder.
fn store(out: &Path, inputs: &Inputs, builds: &Path, cache: &Path) -> io::Result<PathBuf> {
    let list = serde_json::to_vec(inputs)?;
    let folder = builds.join(hex(&Sha256::digest(&list)[..8]));
    let staging = Scratch::within(cache)?;
    copy_tree(out, staging.path())?;
    fs::write(staging.path().join(INPUTS_FILE), list)?;
    fs::create_dir_all(builds)?;
    match fs::rename(staging.path(), &folder) {
        Err(error) if !folder.is_dir() => Err(error),
        _ => Ok(folder),
    }
}

/// Copies only folders and regular files: a symlink might point to someone else's file.
pub fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    let is_wanted = |entry: &DirEntry| {
        entry.depth() == 0
            || !entry.path().join("CACHEDIR.TAG").exists() && entry.file_name() != ".git"
    };
    for entry in WalkDir::new(from).follow_root_links(false).into_iter().filter_entry(is_wanted) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else if entry.file_type().is_file() && entry.depth() > 0 {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

impl Build<'_> {
    /// Writes a file into the work folder, and returns its path.
    pub fn write(&self, name: impl AsRef<Path>, text: &str) -> io::Result<PathBuf> {
        let path = self.work.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.work))?;
        fs::write(&path, text).map(|()| path)
    }

    /// Runs a compiler, and returns its output.
    pub fn run(&self, launch: &Launch, limit: Duration) -> Result<String, Stop> {
        let launch = Launch { writable: Some(self.work.clone()), ..launch.clone() };
        run_tool(self.spawner, &launch, limit).map_err(|mut stop| {
            if let Stop::Fault(fault) = &mut stop {
                fault.stderr = fault
                    .stderr
                    .replace(&format!("{}{}", self.work.display(), std::path::MAIN_SEPARATOR), "");
            }
            stop
        })
    }
}
