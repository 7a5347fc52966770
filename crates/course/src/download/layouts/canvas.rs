//! Canvas: `name[_LATE]_USERID_FILEID_bot.py`, or `[LATE_]anon_CODE_FILEID_bot.py`.
//!
//! Ordinary names that contain two numbers match these patterns too, so the whole download is
//! checked against Canvas's invariants, such as unique file ids.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use ishitori_analysis::sorting::Sort;
use ishitori_analysis::text::quoted;
use regex_lite::Regex;

use super::sorted::{GroupedDownload, Owner};
use super::top::{DownloadItem, pattern};
use crate::download::archive::is_archive;
use crate::download::bots;

/// The most digits that the number in a group's name, such as `team_1`, is assumed to have.
const LONGEST_GROUP_NUMBER: usize = 3;
/// The part of a name after the student: an uploaded file, or the page for a text or link entry.
const WORK: &str = r"_(?:(?<file_id>\d+)_(?<file>.+)|(?<page>(?:link|text)\.html))$";

static ANONYMOUS: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"^(?<late>LATE_)?(?<name>anon_(?<id>[[:alnum:]]+)){WORK}")));
static NAMED: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"^(?<name>.*?)(?<late>_LATE|_late)?_(?<id>\d+){WORK}")));
/// A group whose own name ends in a number, such as `team_1`.
static NUMBERED_GROUP: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"^(?<name>.*?_\d+)_(?<id>\d+){WORK}")));
/// The `-1` or UUID that Canvas inserts before the suffix when a student reuses a file name.
static RESENT_MARK: LazyLock<Regex> = LazyLock::new(|| {
    let uuid = "[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}";
    let suffixes = r"(?:\.[[:alpha:]][[:alnum:]]*)*(?:\.[[:alnum:]]*)?";
    pattern(&format!(r"-(?:\d\d?|{uuid})({suffixes})$"))
});

/// One way to parse a Canvas file name.
#[derive(Clone, Copy)]
struct Upload<'a> {
    top: &'a DownloadItem<'a>,
    name: &'a str,
    id: &'a str,
    late: bool,
    file_id: Option<&'a str>,
    file: &'a str,
}

impl<'a> Upload<'a> {
    fn read(top: &'a DownloadItem<'a>, pattern: &Regex) -> Option<Upload<'a>> {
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

    /// The key that all files of one student share: `name_USERID`.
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
fn uploads<'a>(tops: &'a [DownloadItem<'a>]) -> Vec<Upload<'a>> {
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
    uploads.order_by_key(|upload| upload.file_id.map(|number| (number.len(), number)));
    uploads
}

/// Parses one student's files again as a group's. In `team_1_1001_2002_bot.py` the first number is
/// part of a group's name, but in `leeann_1001_2002_26001_bot.py` the last is part of the file's.
/// Returns `None` unless the usual parse gives two files the same id, or the student an id as short
/// as a group number.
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
fn others<'a>(
    tops: &'a [DownloadItem<'a>],
    uploads: &[Upload<'a>],
) -> impl Iterator<Item = &'a DownloadItem<'a>> {
    let read: BTreeSet<&str> = uploads.iter().map(|upload| upload.top.name).collect();
    tops.iter().filter(move |top| top.is_folder || !read.contains(top.name))
}

/// How many students would have submitted code, if the names were parsed as Canvas's.
pub fn students_with_code(tops: &[DownloadItem]) -> usize {
    let with_code = uploads(tops).into_iter().filter(|upload| upload.top.may_hold_bot());
    with_code.map(|upload| upload.id).collect::<BTreeSet<_>>().len()
}

pub fn recognises(tops: &[DownloadItem]) -> bool {
    !uploads(tops).is_empty()
}

/// Why the download may not be Canvas's, though some of its names look so.
pub fn doubt(tops: &[DownloadItem]) -> Option<String> {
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

/// The name that the student gave a file, without Canvas's resubmission mark. `part-1.py` and
/// `part-2.py` with no `part.py` count as two files, and keep their names.
fn own_name<'a>(upload: &Upload<'a>, all: &[Upload]) -> Cow<'a, str> {
    let unmarked = RESENT_MARK.replace(upload.file, "$1");
    let is_alike = |other: &&Upload| {
        other.id == upload.id && RESENT_MARK.replace(other.file, "$1") == unmarked
    };
    let alike: Vec<&Upload> = all.iter().filter(is_alike).collect();
    let is_series = alike.len() > 1 && alike.iter().all(|other| other.file != unmarked);
    if is_series { upload.file.into() } else { unmarked }
}

pub fn sort(tops: &[DownloadItem]) -> GroupedDownload {
    let mut sorted = GroupedDownload::default();
    let uploads = uploads(tops);
    // Canvas shows feedback under the name of one of the student's files, which should be a source.
    let mut by_fitness = uploads.clone();
    by_fitness
        .order_by_key(|it| (it.file_id.is_some(), it.top.may_hold_bot(), bots::is_source(it.file)));
    for upload in by_fitness.iter().rev() {
        sorted.handin(&upload.student(), upload.owner());
    }
    for upload in &uploads {
        let handin = sorted.handin(&upload.student(), upload.owner());
        let name = own_name(upload, &uploads);
        handin.add(upload.top, &name);
        // The apparent resubmission mark may be part of a name that the code opens, so keep both.
        if name != upload.file && !bots::is_source(upload.file) && !is_archive(upload.file) {
            handin.add(upload.top, upload.file);
        }
    }
    others(tops, &uploads).for_each(|top| sorted.stray(top));
    sorted
}
