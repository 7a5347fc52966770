//! Running bots as an unprivileged user, which only root can do.

use std::ffi::CString;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use ishitori_analysis::plan::UserIds;
use walkdir::WalkDir;

/// Looks up a non-root user. Call this before starting any thread: it uses `getpwnam`.
pub fn unprivileged(name: &str) -> Result<UserIds> {
    ensure!(rustix::process::geteuid().is_root(), "only root can run a program as another user");
    let name = CString::new(name)?;
    // SAFETY: the result is null or valid until the next such call, and is read at once.
    let found =
        unsafe { libc::getpwnam(name.as_ptr()).as_ref() }.context("there is no such user")?;
    ensure!(found.pw_uid != 0 && found.pw_gid != 0, "that user has root's rights");
    Ok(UserIds { user: found.pw_uid, group: found.pw_gid })
}

/// Makes a command run as the user. The standard library also drops root's supplementary groups.
pub fn run_as(command: &mut Command, ids: UserIds) {
    command.uid(ids.user).gid(ids.group);
}

/// Makes the user the owner of a folder and of all in it. The folder itself comes last, so that the
/// user cannot change what is in it meanwhile.
pub fn give_folder(folder: &Path, ids: UserIds) -> io::Result<()> {
    let mut all = WalkDir::new(folder).contents_first(true).into_iter();
    all.try_for_each(|entry| lchown(entry?.path(), Some(ids.user), Some(ids.group)))
}

/// Lets every user read a folder and all in it, and run what its owner may run.
pub fn let_all_read(folder: &Path) -> io::Result<()> {
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        let may_run = entry.metadata()?.permissions().mode() & 0o100 != 0;
        if !entry.path_is_symlink() {
            fs::set_permissions(
                entry.path(),
                Permissions::from_mode(if may_run { 0o755 } else { 0o644 }),
            )?;
        }
    }
    Ok(())
}
