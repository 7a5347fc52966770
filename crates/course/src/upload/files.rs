//! The files of the upload, within a folder of grades.

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub const UPLOAD: &str = "upload";
pub const FILLED_SHEET: &str = "upload/grades.csv";
pub const FEEDBACK_ZIP: &str = "upload/feedback.zip";

/// Builds a zip from pairs of a file name and its content.
pub fn feedback_zip(files: impl Iterator<Item = Result<(String, Vec<u8>)>>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let (name, content) = file?;
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&content)?;
    }
    Ok(zip.finish()?.into_inner())
}
