//! A file whose reading is shown as progress.

use std::fs::File;
use std::io::Read;

use ishitori_analysis::progress::{Observer, Progress};

pub struct Tracked {
    file: File,
    progress: Progress,
}

impl Tracked {
    pub fn new(file: File, observer: Option<&dyn Observer>) -> Tracked {
        let length = file.metadata().map_or(0, |found| found.len());
        Tracked {
            file,
            progress: observer
                .map_or_else(Progress::hidden, |observer| observer.begin("reading", length)),
        }
    }
}

impl Read for Tracked {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.file.read(buffer).inspect(|&read| self.progress.advance(read as u64))
    }
}
