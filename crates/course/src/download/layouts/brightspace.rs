//! Brightspace: `11111-22222 - Full Name - Oct 1, 2026 1230 PM - bot.py`, or a folder for each
//! attempt, whose name ends after the time. The first number is the student's id. Other tools that
//! read these downloads disagree on whether the second identifies the assignment or the attempt.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use ishitori_analysis::text::quoted;
use regex_lite::Regex;

use super::sorted::{GroupedDownload, Owner};
use super::top::{DownloadItem, pattern};

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?<id>\d+)-\d+ - (?<name>.*?) ?- ",
        r"(?<time>[^-]*\d{4}.*?)(?: - (?<file>.+))?$"
    ))
});
/// The day comes before or after the month. The time has no colon, since a file name cannot.
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)^(?:(?<day_before>\d+) )?(?<month>[a-z]{3})[a-z]*[.,]*(?: (?<day_after>\d\d?),?)? ",
        r"(?<year>\d{4}) (?<hour>\d\d?)\D?(?<minute>\d\d) ?(?<half>[ap]m)?$"
    ))
});
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

struct Sent<'a> {
    top: &'a DownloadItem<'a>,
    owner: Owner,
    time: &'a str,
    file: &'a str,
}

/// The fields are in the order in which they are compared.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Moment {
    year: u32,
    month: usize,
    day: u32,
    hour: u32,
    minute: u32,
}

impl Moment {
    fn read(text: &str) -> Option<Moment> {
        let found = TIME.captures(text)?;
        let number = |name| found.name(name)?.as_str().parse::<u32>().ok();
        let hour = match found.name("half").map(|half| half.as_str().to_lowercase()).as_deref() {
            Some("am") => number("hour")? % 12,
            Some(_) => number("hour")? % 12 + 12,
            None => number("hour")?,
        };
        Some(Moment {
            year: number("year")?,
            month: MONTHS.iter().position(|month| found["month"].eq_ignore_ascii_case(month))?,
            day: number("day_before").or(number("day_after"))?,
            hour,
            minute: number("minute")?,
        })
    }
}

pub fn recognises(tops: &[DownloadItem]) -> bool {
    tops.iter().any(|top| NAME.is_match(top.name))
}

pub fn sort(tops: &[DownloadItem]) -> Result<GroupedDownload> {
    let mut sorted = GroupedDownload::default();
    let mut by_student: BTreeMap<String, Vec<Sent>> = BTreeMap::new();
    for top in tops {
        if let Some(found) = NAME.captures(top.name) {
            let part = |name| found.name(name).map_or(top.name, |part| part.as_str());
            let owner = Owner { id: Some(part("id").into()), ..Owner::named(part("name")) };
            let sent = Sent { top, owner, time: part("time"), file: part("file") };
            by_student.entry(format!("{} {}", part("id"), part("name"))).or_default().push(sent);
        } else if top.name == "index.html" {
            sorted.leave_out_list(top);
        } else {
            sorted.stray(top);
        }
    }
    for (whose, all_sent) in by_student {
        let latest = latest_time(&all_sent)?;
        for sent in all_sent {
            let handin = sorted.handin(&whose, sent.owner);
            if sent.time == latest {
                handin.add(sent.top, sent.file);
            } else {
                handin.leave_out_earlier(sent.file, sent.time);
            }
        }
    }
    Ok(sorted)
}

fn latest_time<'a>(all_sent: &[Sent<'a>]) -> Result<&'a str> {
    let times: BTreeSet<&str> = all_sent.iter().map(|sent| sent.time).collect();
    let mut by_moment = BTreeMap::new();
    for &time in times.iter().filter(|_| times.len() > 1) {
        let moment = Moment::read(time).with_context(|| {
            format!(
                "{} has several attempts, and the time {} cannot be read\nhelp: download only \
                 the latest attempts, or download with Brightspace set to English",
                quoted(&all_sent[0].owner.name),
                quoted(time)
            )
        })?;
        by_moment.insert(moment, time);
    }
    Ok(by_moment.into_values().next_back().unwrap_or(all_sent[0].time))
}
