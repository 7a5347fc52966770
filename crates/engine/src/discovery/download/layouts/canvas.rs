//! Canvas: `name[_LATE]_USERID_FILEID_bot.py`, or `[LATE_]anon_CODE_FILEID_bot.py`.
//!
//! Ordinary names with two numbers in them look the same, so the whole download is held against
//! what Canvas always does.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use ishitori_analysis::text::quoted;
use regex_lite::Regex;

use super::super::archive::is_archive;
use super::super::bots;
use super::sorted::{Owner, Sorted};
use super::top::{Top, pattern};

/// In digits.
const LONGEST_GROUP_NUMBER: usize = 3;
/// What follows the student: an uploaded file, or the page for a text or a link.
const WORK: &str = r"_(?:(?<file_id>\d+)_(?<file>.+)|(?<page>(?:link|text)\.html))$";

static ANONYMOUS: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"^(?<late>LATE_)?(?<name>anon_(?<id>[[:alnum:]]+)){WORK}")));
static NAMED: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"^(?<name>.*?)(?<late>_LATE|_late)?_(?<id>\d+){WORK}")));
/// A group whose own name ends in a number, such as `team_1`.
static NUMBERED_GROUP: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"^(?<name>.*?_\d+)_(?<id>\d+){WORK}")));
/// What Canvas puts before the suffixes of a name that the student has used before.
static RESENT_MARK: LazyLock<Regex> = LazyLock::new(|| {
    let uuid = "[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}";
    let suffixes = r"(?:\.[[:alpha:]][[:alnum:]]*)*(?:\.[[:alnum:]]*)?";
    pattern(&format!(r"-(?:\d\d?|{uuid})({suffixes})$"))
});

/// One reading of a file's name.
#[derive(Clone, Copy)]
struct Upload<'a> {
    top: &'a Top<'a>,
    name: &'a str,
    id: &'a str,
    late: bool,
    file_id: Option<&'a str>,
    file: &'a str,
}

impl<'a> Upload<'a> {
    fn read(top: &'a Top<'a>, pattern: &Regex) -> Option<Upload<'a>> {
        let found = pattern.captures(top.name).filter(|_| !top.is_folder)?;
        let part = |name| found.name(name).map(|part| part.as_str());
        Some(Upload {
            top,
            name: part("name")?,
            id: part("id")?,
            late: part("late").is_some(),
            file_id: part("file_id"),
            file: part("file").or(part("page"))?,
        })
    }

    /// What all the files of one student share.
    fn student(&self) -> String {
        format!("{}_{}", self.name, self.id)
    }

    fn owner(&self) -> Owner {
        // Canvas takes the first two numbers between underscores for the student and the file.
        let student = match ANONYMOUS.is_match(self.top.name) {
            true => self.name.into(),
            false => format!("{}_{}", self.name.replace(|c: char| !c.is_alphabetic(), ""), self.id),
        };
        Owner {
            id: Some(self.id.into()),
            late: self.late,
            feedback_file: self.file_id.map(|file_id| format!("{student}_{file_id}_feedback.txt")),
            // Older versions drop every letter that is not Latin.
            ..Owner::named(if self.name.is_empty() { self.id } else { self.name })
        }
    }
}

/// The files that are named as Canvas names them, in the order in which they were sent.
fn uploads<'a>(tops: &'a [Top<'a>]) -> Vec<Upload<'a>> {
    let mut uploads = Vec::new();
    let mut by_student: BTreeMap<String, Vec<Upload>> = BTreeMap::new();
    for top in tops {
        if let Some(upload) = Upload::read(top, &ANONYMOUS) {
            uploads.push(upload);
        } else if let Some(upload) = Upload::read(top, &NAMED) {
            by_student.entry(upload.student()).or_default().push(upload);
        }
    }
    for files in by_student.into_values() {
        uploads.extend(as_group(&files).unwrap_or(files));
    }
    uploads.sort_by_key(|upload| upload.file_id.map(|number| (number.len(), number)));
    uploads
}

/// In `team_1_1001_2002_bot.py` the first number is part of a group's name, and in
/// `leeann_1001_2002_26001_bot.py` the last is part of the file's. This gives the first reading
/// where the second would give two files one number, or the student a number as short as a group's.
fn as_group<'a>(files: &[Upload<'a>]) -> Option<Vec<Upload<'a>>> {
    let reread = |file: &Upload<'a>| {
        Upload::read(file.top, &NUMBERED_GROUP).filter(|other| other.name == file.student())
    };
    let group: Vec<Upload> = files.iter().map(reread).collect::<Option<_>>()?;
    let file_ids: BTreeSet<Option<&str>> = files.iter().map(|file| file.file_id).collect();
    let digits = files[0].id.len();
    let has_longer_numbers = |file: &Upload| {
        file.id.len() > digits && file.file_id.is_none_or(|number| number.len() > digits)
    };
    let is_short = digits <= LONGEST_GROUP_NUMBER && group.iter().all(has_longer_numbers);
    (file_ids.len() < files.len() || is_short).then_some(group)
}

/// The files and folders that are not among the `uploads`.
fn others<'a>(tops: &'a [Top<'a>], uploads: &[Upload<'a>]) -> impl Iterator<Item = &'a Top<'a>> {
    let read: BTreeSet<&str> = uploads.iter().map(|upload| upload.top.name).collect();
    tops.iter().filter(move |top| top.is_folder || !read.contains(top.name))
}

/// How many students the names would give, if they were Canvas's, counting only those with code.
pub fn students_with_code(tops: &[Top]) -> usize {
    let with_code = uploads(tops).into_iter().filter(|upload| upload.top.may_hold_bot());
    with_code.map(|upload| upload.id).collect::<BTreeSet<_>>().len()
}

pub fn recognises(tops: &[Top]) -> bool {
    !uploads(tops).is_empty()
}

/// Why the download may not be Canvas's, though some of its names look so.
pub fn doubt(tops: &[Top]) -> Option<String> {
    let uploads = uploads(tops);
    if let Some(other) = others(tops, &uploads).find(|top| top.may_hold_bot() && !top.is_hidden()) {
        return Some(format!("{} is not named so", quoted(other.name)));
    }
    let mut names = BTreeMap::new();
    let mut files = BTreeSet::new();
    let mut file_ids = BTreeSet::new();
    for upload in &uploads {
        if *names.entry(upload.id).or_insert(upload.name) != upload.name {
            return Some(format!("the student number {} stands under two names", upload.id));
        } else if !files.insert((upload.id, upload.file)) {
            return Some(format!("one student would have two files {}", quoted(upload.file)));
        } else if let Some(repeated) = upload.file_id.filter(|number| !file_ids.insert(*number)) {
            return Some(format!("two files would have the number {repeated}"));
        }
    }
    let with_code = uploads.iter().filter(|upload| upload.top.may_hold_bot());
    let names: Vec<&str> = with_code.map(|upload| upload.name).collect();
    let is_one_name = names.len() > 1 && names.iter().all(|name| *name == names[0]);
    let is_marked = uploads.iter().any(|upload| upload.late || ANONYMOUS.is_match(upload.top.name));
    (is_one_name && !is_marked).then(|| format!("all the code would be {}'s", quoted(names[0])))
}

/// The name that the student gave a file. `part-1.py` beside `part-2.py` are two files, and not
/// one that was sent again.
fn own_name<'a>(upload: &Upload<'a>, all: &[Upload]) -> Cow<'a, str> {
    let unmarked = RESENT_MARK.replace(upload.file, "$1");
    let is_alike = |other: &&Upload| {
        other.id == upload.id && RESENT_MARK.replace(other.file, "$1") == unmarked
    };
    let alike: Vec<&Upload> = all.iter().filter(is_alike).collect();
    let is_series = alike.len() > 1 && alike.iter().all(|other| other.file != unmarked);
    if is_series { upload.file.into() } else { unmarked }
}

pub fn sort(tops: &[Top]) -> Sorted {
    let mut sorted = Sorted::default();
    let uploads = uploads(tops);
    for upload in &uploads {
        let handin = sorted.handin(&upload.student(), upload.owner());
        let name = own_name(upload, &uploads);
        handin.add(upload.top, &name);
        // What looks like a mark may be part of a name that the code opens.
        if name != upload.file && !bots::is_source(upload.file) && !is_archive(upload.file) {
            handin.add(upload.top, upload.file);
        }
    }
    others(tops, &uploads).for_each(|top| sorted.stray(top));
    sorted
}
