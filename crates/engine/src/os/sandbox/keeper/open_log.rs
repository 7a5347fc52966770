//! Writing the log of the files that a program opens.
//!
//! A file is looked up in /proc once it is open. So the kernel has resolved its path, and an
//! open that fails leaves no entry.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rustix::process::Pid;

use crate::os::sandbox::watch::{LOG_SUFFIX, Watch};

const CANNOT_LOG: &str = "the files that it opens cannot be logged";

pub struct OpenLog {
    folder: PathBuf,
    log: File,
    logged: HashSet<PathBuf>,
}

impl OpenLog {
    pub fn new(watch: &Watch) -> Result<OpenLog> {
        let log = File::options().append(true).open(&watch.log).context(CANNOT_LOG)?;
        Ok(OpenLog { folder: watch.folder.clone(), log, logged: HashSet::new() })
    }

    /// Logs the file that a thread has just opened, if it is open for reading.
    pub fn add_descriptor(&mut self, thread: Pid, descriptor: i64) -> Result<()> {
        let link = format!("/proc/{}/fd/{descriptor}", thread.as_raw_nonzero());
        let Some(path) = self.new_file_behind(&link) else { return Ok(()) };
        // The permissions of a descriptor's link tell how the file was opened.
        let is_readable =
            fs::symlink_metadata(&link).is_ok_and(|link| link.mode() & libc::S_IRUSR != 0);
        if is_readable { self.append(path) } else { Ok(()) }
    }

    /// Logs the program that a process has just become. A script is logged later, when its
    /// interpreter opens it.
    pub fn add_program(&mut self, process: Pid) -> Result<()> {
        let link = format!("/proc/{}/exe", process.as_raw_nonzero());
        self.new_file_behind(&link).map_or(Ok(()), |path| self.append(path))
    }

    /// Where a link of /proc leads, if that is a regular file in the folder, and not yet logged.
    fn new_file_behind(&self, link: &str) -> Option<PathBuf> {
        let path = fs::read_link(link).ok()?;
        let is_wanted = path.starts_with(&self.folder)
            && !self.logged.contains(&path)
            && fs::metadata(link).is_ok_and(|file| file.is_file() && file.nlink() > 0);
        is_wanted.then_some(path)
    }

    fn append(&mut self, path: PathBuf) -> Result<()> {
        // One write for each entry keeps the entries of several keepers apart.
        let entry = [path.as_os_str().as_bytes(), &[0]].concat();
        self.log.write_all(&entry).context(CANNOT_LOG)?;
        self.logged.insert(path);
        Ok(())
    }
}

/// Removes the logs of all bots, and their folder, for a referee that was killed.
pub fn remove_all_logs(watch: &Watch) {
    let Some(folder) = watch.log.parent() else { return };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_bytes().ends_with(LOG_SUFFIX.as_bytes()) {
            let _ = fs::remove_file(entry.path());
        }
    }
    let _ = fs::remove_dir(folder);
}
