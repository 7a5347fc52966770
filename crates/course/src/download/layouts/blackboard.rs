//! Blackboard: `ASSIGNMENT_USERNAME_attempt_2026-10-01-12-30-00_bot.py`.
//!
//! Each attempt has a receipt, `…-00.txt`, whose first line is `Name: Ann Lee (USERNAME)`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::Result;
use ishitori_analysis::course::LeftOut;
use regex_lite::Regex;

use super::sorted::{GroupedDownload, Owner};
use super::top::{DownloadItem, pattern};
use crate::download::archive::Archive;

/// The word for "attempt" is in the teacher's language.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?<whose>.+?_.+?)_(?<word>[^_]+)_(?<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?<file>.+))$")
});
static RECEIPT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[^:：]*[:：]\s*(?<name>.*\S)\s*\((?<username>[^()]+)\)\s*$"));

struct Sent<'a> {
    top: &'a DownloadItem<'a>,
    time: &'a str,
    /// `None` for a receipt.
    file: Option<&'a str>,
}

pub fn recognises(tops: &[DownloadItem]) -> bool {
    let mut found = tops.iter().filter_map(|top| NAME.captures(top.name));
    found.any(|found| &found["word"] == "attempt" || found.name("file").is_none())
}

pub fn sort(tops: &[DownloadItem], archive: &mut Archive) -> Result<GroupedDownload> {
    let mut sorted = GroupedDownload::default();
    // The assignment and the username may both contain underscores, so the key is the unsplit pair.
    let mut by_student: BTreeMap<&str, Vec<Sent>> = BTreeMap::new();
    for top in tops {
        let Some(found) = NAME.captures(top.name) else {
            sorted.stray(top);
            continue;
        };
        let part = |name| found.name(name).map(|part| part.as_str());
        let sent = Sent { top, time: part("time").unwrap_or_default(), file: part("file") };
        by_student.entry(part("whose").unwrap_or_default()).or_default().push(sent);
    }
    let title_length = shared_title(&Vec::from_iter(by_student.keys().copied())).len();
    for (whose, all_sent) in by_student {
        let username = &whose[title_length..];
        let owner = owner_on_receipt(&all_sent, archive)?
            .unwrap_or_else(|| Owner { id: Some(username.into()), ..Owner::named(username) });
        let handin = sorted.handin(whose, owner);
        let latest = all_sent.iter().map(|sent| sent.time).max();
        for sent in &all_sent {
            match sent.file {
                None => handin.leave_out(LeftOut::routine(sent.top.name, "it is a receipt")),
                Some(file) if Some(sent.time) == latest => handin.add(sent.top, file),
                Some(file) => handin.leave_out_earlier(file, sent.time),
            }
        }
    }
    Ok(sorted)
}

/// The longest common prefix of the keys that ends in an underscore.
fn shared_title<'a>(keys: &[&'a str]) -> &'a str {
    let first = keys.first().copied().unwrap_or_default();
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    starts.find(|start| keys.iter().all(|key| key.starts_with(start))).unwrap_or_default()
}

fn owner_on_receipt(all_sent: &[Sent], archive: &mut Archive) -> Result<Option<Owner>> {
    let is_receipt = |sent: &&Sent| sent.file.is_none() && !sent.top.is_folder;
    let Some(receipt) = all_sent.iter().rfind(is_receipt) else { return Ok(None) };
    let text = archive.text(receipt.top.entries[0], 4096)?;
    let found = RECEIPT.captures(text.lines().next().unwrap_or_default());
    Ok(found
        .map(|found| Owner { id: Some(found["username"].into()), ..Owner::named(&found["name"]) }))
}
