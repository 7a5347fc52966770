//! The source of a host, which is embedded in the referee and written to the cache to be run.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use ishitori_analysis::asking::Stop;

use super::cache::{Build, BuildKey, cached};
use crate::launch::Spawner;
use crate::sys::scratch::Scratch;
use crate::sys::threads::lock;

/// Embeds a host's source files as pairs of path (without suffix) and text.
macro_rules! host_files {
    ($folder:literal, $suffix:literal: $($first:ident $(/ $next:ident)*),+) => {
        &[$((
            concat!(stringify!($first) $(, "/", stringify!($next))*),
            include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"), "/hosts/", $folder, "/",
                stringify!($first), $("/", stringify!($next),)* $suffix
            )),
        )),+]
    };
}
pub(super) use host_files;

/// Serialises a host's modules as a JSON object, with the text of each by its name.
pub fn as_json_object(modules: &[(&str, &str)]) -> String {
    serde_json::Value::from_iter(modules.iter().copied()).to_string()
}

pub struct HostFiles {
    /// The path and the text of each file.
    files: Vec<(String, &'static str)>,
    /// Their folder, if the cache cannot be written.
    uncached: Mutex<Option<Scratch>>,
}

impl HostFiles {
    pub fn new(files: impl IntoIterator<Item = (String, &'static str)>) -> HostFiles {
        HostFiles { files: Vec::from_iter(files), uncached: Mutex::default() }
    }

    /// A folder with the files, and with what `prepare` adds for the runtime. If the cache cannot
    /// be written, this is a temporary folder with the files alone.
    pub fn folder(
        &self,
        spawner: &Spawner,
        runtime: &Path,
        prepare: impl FnOnce(&Build) -> Result<(), Stop>,
    ) -> Result<PathBuf, Stop> {
        let key = self.files.iter().fold(BuildKey::new(runtime), |key, (_, text)| key.with(text));
        let built = cached(spawner, key, "/".as_ref(), |build| {
            self.write(&build.out)?;
            prepare(build).map(|()| Vec::new())
        });
        if let Ok(built) = built {
            return Ok(built.folder);
        }
        let mut uncached = lock(&self.uncached);
        if let Some(folder) = &*uncached {
            return Ok(folder.path().into());
        }
        let folder = Scratch::new()?;
        self.write(folder.path())?;
        Ok(uncached.insert(folder).path().into())
    }

    fn write(&self, folder: &Path) -> io::Result<()> {
        self.files.iter().try_for_each(|(name, text)| {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, text)
        })
    }
}
