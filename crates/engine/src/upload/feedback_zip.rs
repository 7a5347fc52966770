//! The zip from which a course hands each student their feedback.

use std::io::{Cursor, Write};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A zip of files, each of which is a name and its content.
pub fn feedback_zip(files: impl Iterator<Item = Result<(String, Vec<u8>)>>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let (name, content) = file?;
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(&content)?;
    }
    Ok(zip.finish()?.into_inner())
}
