//! Submissions for the game of 21 stones, of which a move takes up to 3.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Write, read_to_string};
use std::path::Path;

use zip::write::SimpleFileOptions;

/// By accuracy, so that points are round numbers.
pub const RULES: &str = "--heaps 21 --max-take 3 --measure accuracy --no-sandbox";

pub const PERFECT: &str = "def choose(heaps):\n    return 0, (heaps[0] - 1) % 4 or 1\n";
/// It is right at 5 of the 15 won positions.
pub const TAKES_ONE: &str = "def choose(heaps):\n    return 0, 1\n";

pub fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The names and contents of a zip's files.
pub fn unzip(path: &Path) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(File::open(path).unwrap()).unwrap();
    let count = zip.len();
    let file = |index| {
        let file = zip.by_index(index).unwrap();
        (file.name().to_owned(), read_to_string(file).unwrap())
    };
    (0..count).map(file).collect()
}
