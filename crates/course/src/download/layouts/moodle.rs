//! Moodle: `Full Name_ID_assignsubmission_file/bot.py`, or flat as `…_file_bot.py`.
//!
//! In a team assignment the name and id are the team's, and the default group has no id.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::sorted::{GroupedDownload, Owner};
use super::top::{DownloadItem, pattern};

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?<name>.*?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+(?:_(?<file>.*))?$")
});

pub fn recognises(tops: &[DownloadItem]) -> bool {
    tops.iter().any(|top| NAME.is_match(top.name))
}

pub fn sort(tops: &[DownloadItem]) -> GroupedDownload {
    let mut sorted = GroupedDownload::default();
    for top in tops {
        let Some(found) = NAME.captures(top.name) else {
            sorted.stray(top);
            continue;
        };
        let name = &found["name"];
        let id = found.name("id").map(|id| id.as_str());
        let owner = Owner {
            id: id.map(String::from),
            feedback_file: id.map(|id| feedback_file(name, id)),
            ..Owner::named(name)
        };
        let file = found.name("file").map(|file| file.as_str()).filter(|file| !file.is_empty());
        let key = format!("{name}_{}", id.unwrap_or_default());
        sorted.handin(&key, owner).add(top, file.unwrap_or(top.name));
    }
    number_participants(&mut sorted);
    sorted
}

/// Moodle reads the number after the first underscore, and skips names that begin with `.` or `~`.
fn feedback_file(name: &str, id: &str) -> String {
    let name = name.replace('_', " ");
    let name = name.trim_start_matches(['.', '~', ' ']);
    format!("{name}_{id}_assignsubmission_file_feedback.html")
}

/// Under blind marking everyone has the same name. Appends the id to it, as Moodle's own pages do.
fn number_participants(sorted: &mut GroupedDownload) {
    let owners: Vec<&mut Owner> = sorted.owners_mut().collect();
    let names: BTreeSet<&String> = owners.iter().map(|owner| &owner.name).collect();
    if owners.len() > 1 && names.len() == 1 {
        for owner in owners {
            owner.name = format!("{} {}", owner.name, owner.id.as_deref().unwrap_or_default());
        }
    }
}
