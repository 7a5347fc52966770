//! Whose submission an entry of a course's export belongs to.

use std::path::Path;

use regex_lite::Regex;

pub struct Owner {
    pub name: String,
    /// The course's.
    pub id: Option<String>,
    pub late: bool,
    /// The file's own name, if the entry is a file.
    pub file: Option<String>,
    /// Its name in the export, if that had the mark of a file that was sent again.
    pub marked: Option<String>,
    /// Of two files with one name, that with the higher number was sent later.
    pub version: u64,
}

pub struct Exports {
    moodle: Regex,
    canvas: Regex,
    resent: Regex,
}

impl Exports {
    pub fn new() -> Exports {
        let pattern = |pattern| Regex::new(pattern).expect("the pattern is valid");
        Exports {
            moodle: pattern(r"^(.*?)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?$"),
            canvas: pattern(r"^(.*?)(_LATE|_late)?_(\d+)_(?:(\d+)_(.+)|((?:link|text)\.html))$"),
            resent: pattern(r"-\d{1,2}(\.[^.]*)$"),
        }
    }

    pub fn is_moodle(&self, name: &str) -> bool {
        self.moodle.is_match(name)
    }

    /// `entry` is a name at the top of the export.
    pub fn owner(&self, entry: &str, is_folder: bool) -> Owner {
        let plain = |name: &str| Owner {
            name: name.into(),
            id: None,
            late: false,
            file: (!is_folder).then(|| entry.into()),
            marked: None,
            version: 0,
        };
        if let Some(found) = self.moodle.captures(entry) {
            let file = found.get(3).map(|file| file.as_str()).filter(|file| !file.is_empty());
            Owner {
                id: Some(found[2].into()),
                file: (!is_folder).then(|| file.unwrap_or(entry).into()),
                ..plain(&found[1])
            }
        } else if let Some(found) = self.canvas.captures(entry).filter(|_| !is_folder) {
            let file = found
                .get(5)
                .or(found.get(6))
                .map(|file| self.resent.replace(file.as_str(), "$1").into_owned());
            let version = found.get(4).and_then(|number| number.as_str().parse().ok()).unwrap_or(0);
            Owner {
                id: Some(found[3].into()),
                late: found.get(2).is_some(),
                marked: found
                    .get(5)
                    .map(|sent| sent.as_str().to_owned())
                    .filter(|sent| Some(sent) != file.as_ref()),
                file,
                version,
                // Canvas drops every letter that is not Latin.
                ..plain(if found[1].is_empty() { &found[3] } else { &found[1] })
            }
        } else if is_folder {
            plain(entry)
        } else {
            plain(&Path::new(entry).file_stem().unwrap_or_default().to_string_lossy())
        }
    }
}
