//! No course's layout: each file or folder is a submission, and bears its student's name.

use std::collections::BTreeMap;

use super::super::archive::without_suffix;
use super::sorted::{Owner, Sorted};
use super::top::Top;

fn student<'a>(top: &Top<'a>) -> &'a str {
    if top.is_folder { top.name } else { without_suffix(top.name) }
}

/// Two bots under one name are two submissions, but a document goes with the bot of its name.
pub fn sort(tops: &[Top]) -> Sorted {
    let mut sorted = Sorted::default();
    let is_work = |top: &Top| top.is_folder || top.may_hold_bot();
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

/// The file among these that marks its folder as one project: `bot.py`, or `Cargo.toml`.
pub fn project_file<'a>(tops: &[Top<'a>]) -> Option<&'a str> {
    let manifest = tops.iter().find(|top| top.name == "Cargo.toml");
    manifest.map(|top| top.name).or_else(|| file_named(tops, "bot"))
}

/// The bot among these files that has this name before its suffix.
pub fn file_named<'a>(tops: &[Top<'a>], stem: &str) -> Option<&'a str> {
    let mut bots = tops.iter().filter(|top| !top.is_folder && top.may_hold_bot());
    bots.find(|top| student(top).eq_ignore_ascii_case(stem)).map(|top| top.name)
}
