//! The plain layout: each file or folder is a submission, named after its student.

use std::collections::BTreeMap;

use super::sorted::{GroupedDownload, Owner};
use super::top::DownloadItem;
use crate::download::archive::without_suffix;

fn student<'a>(top: &DownloadItem<'a>) -> &'a str {
    if top.is_folder { top.name } else { without_suffix(top.name) }
}

/// `ann.py` and `ann.js` are two submissions, but a document such as `ann.pdf` joins the first bot
/// of the same name.
pub fn sort(tops: &[DownloadItem]) -> GroupedDownload {
    let mut sorted = GroupedDownload::default();
    let is_work = |top: &DownloadItem| top.is_folder || top.may_hold_bot();
    let mut first_work: BTreeMap<&str, String> = BTreeMap::new();
    for top in tops.iter().filter(|top| is_work(top)) {
        first_work.entry(student(top)).or_insert_with(|| top.shown());
    }
    for top in tops {
        if top.is_hidden() {
            sorted.stray(top);
            continue;
        }
        let key = match is_work(top) {
            true => top.shown(),
            false => first_work.entry(student(top)).or_insert_with(|| top.shown()).clone(),
        };
        sorted.handin(&key, Owner::named(student(top))).add(top, top.name);
    }
    sorted
}

/// The file in `tops` that marks their folder as one project, such as `bot.py` or `Cargo.toml`.
pub fn project_file<'a>(tops: &[DownloadItem<'a>]) -> Option<&'a str> {
    let manifest = tops.iter().find(|top| top.name == "Cargo.toml");
    manifest.map(|top| top.name).or_else(|| file_named(tops, "bot"))
}

/// The name of the bot file in `tops` that has this stem, ignoring case.
pub fn file_named<'a>(tops: &[DownloadItem<'a>], stem: &str) -> Option<&'a str> {
    let mut bots = tops.iter().filter(|top| !top.is_folder && top.may_hold_bot());
    bots.find(|top| student(top).eq_ignore_ascii_case(stem)).map(|top| top.name)
}
