//! Writes new files, and never overwrites existing ones.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};

/// Writes all the files, or none if one of them exists.
pub fn write(dir: &Path, files: &[(String, String)]) -> Result<()> {
    if let Some(path) =
        files.iter().map(|(path, _)| dir.join(path)).find(|path| path.symlink_metadata().is_ok())
    {
        bail!("{} exists, and nothing is overwritten\nhelp: choose another place", path.display());
    }
    files.iter().try_for_each(|(path, text)| {
        let path = dir.join(path);
        fs::create_dir_all(path.parent().unwrap_or(dir))
            .and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))
    })
}
