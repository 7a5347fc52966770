//! The folder that `grade` writes, in which nothing but its own earlier files is replaced.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use crate::os::files::start_of;
use crate::os::scratch::Scratch;

/// Excel takes a CSV file without it for a legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// How every grades.csv begins.
const FIRST_TITLES: &str = "bot,id,status,score";
/// Every page of ours has this near its top.
const SIGNATURE: &str = r#"<meta name="generator" content="Ishitori">"#;

pub struct GradesFolder(PathBuf);

impl GradesFolder {
    /// Checks that the folder may be written. Nothing there is changed yet.
    pub fn claim(dir: &Path, input: &Path) -> Result<GradesFolder> {
        let absolute = std::path::absolute(dir)?;
        let real = absolute.ancestors().find_map(|above| above.canonicalize().ok());
        let is_within = real
            .zip(input.canonicalize().ok())
            .is_some_and(|(real, input)| real.starts_with(input));
        ensure!(
            !is_within,
            "{} lies among the submissions, which are never changed\nhelp: choose another --out",
            dir.display()
        );
        ensure!(
            dir.is_dir() || !dir.exists(),
            "{} is a file\nhelp: choose another --out",
            dir.display()
        );
        let folder = GradesFolder(dir.into());
        folder.own_files()?;
        Ok(folder)
    }

    /// The files of an earlier run. It is an error to find any other.
    fn own_files(&self) -> Result<Vec<PathBuf>> {
        let starts = |path: &Path| {
            String::from_utf8_lossy(&start_of(path, 1000).unwrap_or_default()).into_owned()
        };
        let mut own = Vec::new();
        for entry in WalkDir::new(&self.0).min_depth(1).into_iter().filter(|_| self.0.exists()) {
            let entry = entry?;
            let (path, kind) = (entry.path(), entry.file_type());
            let is_ours = match (entry.depth(), &*entry.file_name().to_string_lossy()) {
                (_, ".DS_Store") => continue,
                (1, "~$grades.xlsx" | ".~lock.grades.xlsx#" | ".~lock.grades.csv#") => bail!(
                    "the gradebook in {} is open in a spreadsheet\nhelp: close it, and run again",
                    self.0.display()
                ),
                (1, "feedback") if kind.is_dir() => continue,
                (1, "grades.csv") => {
                    starts(path).trim_start_matches(BYTE_ORDER_MARK).starts_with(FIRST_TITLES)
                }
                (1, "grades.xlsx") => starts(&self.0.join("index.html")).contains(SIGNATURE),
                (1, "index.html") | (2, _) => starts(path).contains(SIGNATURE),
                _ => false,
            };
            ensure!(
                is_ours && kind.is_file(),
                "{} was not written by `referee grade`, so its folder is not overwritten\n\
                 help: move it away, or choose another --out",
                path.display()
            );
            own.push(entry.into_path());
        }
        Ok(own)
    }

    /// The old files stay until all the new ones are written.
    pub fn write(&self, files: impl Iterator<Item = Result<(String, Vec<u8>)>>) -> Result<()> {
        let old = self.own_files()?;
        let replace = || {
            fs::create_dir_all(self.0.join("feedback"))?;
            let (staging, mut names) = (Scratch::within(&self.0)?, Vec::new());
            for file in files {
                let (name, bytes) = file?;
                names.push(name);
                fs::write(staging.path().join(names.len().to_string()), bytes)?;
            }
            old.iter().try_for_each(fs::remove_file)?;
            (1..).zip(names).try_for_each(|(number, name): (usize, _)| {
                fs::rename(staging.path().join(number.to_string()), self.0.join(name))
            })?;
            anyhow::Ok(())
        };
        replace().with_context(|| format!("cannot write to {}", self.0.display()))
    }
}
