//! The list of files that a compiler has read, which it writes as a rule for Make.

use std::path::{Path, PathBuf};

use crate::listing::text_of;

/// The files that the first rule of a list depends on. Relative paths start at `dir`.
pub fn read(list: &Path, dir: &Path) -> Vec<PathBuf> {
    prerequisites(&text_of(list)).iter().map(|file| dir.join(file).components().collect()).collect()
}

fn prerequisites(text: &str) -> Vec<String> {
    let joined = text.replace("\\\n", " ");
    let rule = joined.lines().next().unwrap_or("");
    let Some((_target, files)) = rule.split_once(": ") else { return Vec::new() };
    // No path holds a zero byte, so one can stand for an escaped space.
    let files = files.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    files.split(' ').filter(|file| !file.is_empty()).map(|file| file.replace('\0', " ")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_continued_lines_are_read() {
        let rule = "0.o: bot.c my\\ dir/it's.h \\\n a\\#$$.h\nother: x\n";
        assert_eq!(prerequisites(rule), ["bot.c", "my dir/it's.h", "a#$.h"]);
    }
}
