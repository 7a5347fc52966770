//! Reading which files a bot has opened, from the log that its keepers write.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use tempfile::TempPath;

use super::watch::{LOG_SUFFIX, Watch};
use crate::os::scratch::Scratch;
use crate::os::threads::lock;

/// The files that the processes of one bot have opened. It holds no descriptor open.
pub struct OpenedFiles {
    log: TempPath,
    progress: Mutex<Progress>,
    _log_folder: Arc<Scratch>,
}

#[derive(Default)]
struct Progress {
    bytes_read: u64,
    /// Each keeper logs a file once, but a bot may have many keepers.
    taken: HashSet<PathBuf>,
}

impl OpenedFiles {
    pub fn new() -> io::Result<OpenedFiles> {
        let folder = log_folder()?;
        let log = tempfile::Builder::new()
            .suffix(LOG_SUFFIX)
            .tempfile_in(folder.path())?
            .into_temp_path();
        Ok(OpenedFiles { log, progress: Mutex::default(), _log_folder: folder })
    }

    /// The order that makes a keeper report here what its program opens at or below `folder`.
    pub fn watch(&self, folder: &Path) -> Watch {
        // The keeper has another working folder, and sees only canonical paths.
        let folder = Path::new(".").join(folder);
        Watch { folder: folder.canonicalize().unwrap_or(folder), log: self.log.to_path_buf() }
    }

    /// The canonical paths that were logged since the last call. No path is given twice. If
    /// the log cannot be read just now, its paths are left for the next call.
    pub fn take_new(&self) -> Vec<PathBuf> {
        let mut progress = lock(&self.progress);
        let unread = self.read_from(progress.bytes_read).unwrap_or_default();
        let mut new = Vec::new();
        for entry in unread.split_inclusive(|&byte| byte == 0) {
            // A keeper may be in the middle of writing the last entry.
            let Some(path) = entry.strip_suffix(&[0]) else { break };
            progress.bytes_read += entry.len() as u64;
            let path = PathBuf::from(OsStr::from_bytes(path));
            if progress.taken.insert(path.clone()) {
                new.push(path);
            }
        }
        new
    }

    fn read_from(&self, offset: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.log.metadata()?.len() > offset {
            let mut log = File::open(&self.log)?;
            log.seek(SeekFrom::Start(offset))?;
            log.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }
}

/// The one folder of all logs. It lasts as long as any of them.
fn log_folder() -> io::Result<Arc<Scratch>> {
    static SHARED: Mutex<Weak<Scratch>> = Mutex::new(Weak::new());
    let mut shared = lock(&SHARED);
    if let Some(folder) = shared.upgrade() {
        return Ok(folder);
    }
    let folder = Arc::new(Scratch::new()?);
    *shared = Arc::downgrade(&folder);
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn each_path_is_given_once_and_only_when_whole() {
        let opened = OpenedFiles::new().unwrap();
        let mut log = File::options().append(true).open(opened.watch("/".as_ref()).log).unwrap();
        log.write_all(b"/a\0/b").unwrap();
        assert_eq!(opened.take_new(), [Path::new("/a")]);
        log.write_all(b"c\0/a\0").unwrap();
        assert_eq!(opened.take_new(), [Path::new("/bc")]);
        assert!(opened.take_new().is_empty());
    }
}
