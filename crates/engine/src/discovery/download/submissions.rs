//! Sorting a download's entries by student, and unpacking them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use ishitori_analysis::asking::Fault;
use ishitori_analysis::plan::{Bot, MAX_BOTS};
use ishitori_analysis::progress::Observer;
use ishitori_analysis::text::{list_some, quoted};

use super::archive::{Allowance, Archive, ArchiveEntry, Kind};
use super::bots::{self, suffix};
use super::export::{Exports, Owner};

const DEEPEST_ZIP: usize = 3;
/// For all submissions together.
const MOST_BYTES: u64 = 8 << 30;

pub struct Submission {
    pub name: String,
    pub id: Option<String>,
    pub late: bool,
    /// Its bot, or why it has none.
    pub bot: Result<Bot, Fault>,
    /// What was left out of it.
    pub remark: Option<String>,
}

impl From<Bot> for Submission {
    fn from(bot: Bot) -> Submission {
        Submission { name: bot.name.clone(), id: None, late: false, bot: Ok(bot), remark: None }
    }
}

/// Unpacks every submission into a folder of its own within `scratch`, in order of name.
pub fn read(
    input: &Path,
    scratch: &Path,
    function: Option<&str>,
    observer: &dyn Observer,
) -> Result<Vec<Submission>> {
    let (mut archive, entries) = Archive::open(input).map_err(|error| {
        anyhow::anyhow!(
            "cannot read {}: {error:#}\nhelp: give a folder, a zip or a tournament file",
            input.display()
        )
    })?;
    let all = by_owner(entries);
    ensure!(
        !all.is_empty(),
        "{} holds no submissions\nhelp: give the course's download, or the folder that holds them",
        input.display()
    );
    ensure!(
        all.len() <= MAX_BOTS,
        "{} submissions are past the limit of {MAX_BOTS}\nhelp: grade them in parts",
        all.len()
    );
    let (progress, mut used) = (observer.begin("unpacking", all.len() as u64), 0);
    let take = |(index, (owner, entries)): (usize, (Owner, Vec<ArchiveEntry>))| {
        let (dir, mut allowance) = (scratch.join(index.to_string()), Allowance::new());
        let (bot, remark) = match unpack(&mut archive, &entries, &dir, &mut allowance) {
            Ok(left_out) => {
                used += allowance.used();
                (bots::bot_in(&dir, function), remark(&entries, &left_out))
            }
            Err(error) => {
                let _ = fs::remove_dir_all(&dir);
                let hint = "hand in only the bot's own files, or one plain zip of them";
                (Err(Fault::failure(format!("{error:#}"), hint)), None)
            }
        };
        ensure!(
            used <= MOST_BYTES,
            "the submissions unpack to more than the limit of {} GiB in all\n\
             help: grade them in parts",
            MOST_BYTES >> 30
        );
        progress.advance(1);
        Ok(Submission { name: owner.name, id: owner.id, late: owner.late, bot, remark })
    };
    all.into_iter().enumerate().map(take).collect()
}

/// What a student should know of the files that were not used.
fn remark(entries: &[ArchiveEntry], left_out: &[String]) -> Option<String> {
    let mut seen = BTreeSet::new();
    let replaced: BTreeSet<String> = entries
        .iter()
        .filter(|entry| entry.kind == Kind::File && !seen.insert(&entry.path))
        .map(|entry| quoted(&entry.path.join("/")))
        .collect();
    let remarks = [
        (
            left_out.iter().map(|name| quoted(name)).collect(),
            "Links, and paths that lead out of the submission, are left out",
        ),
        (replaced, "Of files that were sent more than once, the last is used"),
    ];
    let remarks = remarks.iter().filter(|(names, _)| !names.is_empty());
    let remarks: Vec<String> = remarks
        .map(|(names, what)| format!("{what}: {}.", list_some(names.iter(), 5, "and")))
        .collect();
    (!remarks.is_empty()).then(|| remarks.join(" "))
}

/// Each submission's entries, with their paths from its own top.
fn by_owner(mut entries: Vec<ArchiveEntry>) -> Vec<(Owner, Vec<ArchiveEntry>)> {
    let exports = Exports::new();
    entries.retain(|entry| !entry.path[0].starts_with('.'));
    while is_wrapped(&entries, &exports) {
        entries.iter_mut().for_each(|entry| drop(entry.path.remove(0)));
        entries.retain(|entry| entry.path.first().is_some_and(|top| !top.starts_with('.')));
    }
    let mut owned: Vec<(Owner, ArchiveEntry)> = entries
        .into_iter()
        .map(|entry| {
            (
                exports.owner(&entry.path[0], entry.path.len() > 1 || entry.kind == Kind::Folder),
                entry,
            )
        })
        .collect();
    owned.sort_by_key(|(owner, _)| owner.version);
    let mut all: BTreeMap<_, (Owner, Vec<ArchiveEntry>)> = BTreeMap::new();
    for (owner, mut entry) in owned {
        // Two bots with one name and no id are two submissions, but a document goes with its bot.
        let top = entry.path.remove(0);
        let is_bot =
            owner.file.is_none() || bots::can_be_bot(&top) || suffix(top.as_ref()) == "zip";
        entry.path.splice(0..0, owner.file.clone());
        let key =
            (owner.name.clone(), owner.id.clone(), (owner.id.is_none() && is_bot).then_some(top));
        // The mark may be part of a name that the code opens.
        let is_data = |name: &String| !bots::is_source(name) && suffix(name.as_ref()) != "zip";
        let twin = owner.marked.clone().filter(is_data).map(|name| entry.renamed(name));
        let late = owner.late;
        let (known, own) = all.entry(key).or_insert((owner, Vec::new()));
        known.late |= late;
        own.extend((!entry.path.is_empty()).then_some(entry).into_iter().chain(twin));
    }
    let mut merged: Vec<(Owner, Vec<ArchiveEntry>)> = Vec::new();
    let mut is_documents = false;
    for ((_, id, bot), (owner, mut entries)) in all {
        if let Some((_, documents)) =
            merged.pop_if(|(last, _)| is_documents && id.is_none() && last.name == owner.name)
        {
            entries.extend(documents);
        }
        is_documents = id.is_none() && bot.is_none();
        merged.push((owner, entries));
    }
    merged
}

/// Whether all lies in one folder that is not itself a submission.
fn is_wrapped(entries: &[ArchiveEntry], exports: &Exports) -> bool {
    let Some(top) =
        entries.first().map(|entry| &entry.path[0]).filter(|top| !exports.is_moodle(top))
    else {
        return false;
    };
    let is_entry_file = |name: &String| {
        ["bot.", "main.", "cargo.toml"].iter().any(|start| name.to_lowercase().starts_with(start))
    };
    entries
        .iter()
        .all(|entry| entry.path[0] == *top && !entry.path.get(1).is_some_and(is_entry_file))
        && entries.iter().any(|entry| entry.path.len() > 1)
}

/// Inner zips are opened only while no bot has turned up.
fn unpack(
    archive: &mut Archive,
    entries: &[ArchiveEntry],
    dir: &Path,
    allowance: &mut Allowance,
) -> Result<Vec<String>> {
    let mut left_out = archive.unpack(entries, dir, allowance)?;
    for depth in 0.. {
        let zips: Vec<_> =
            bots::files_within(dir).into_iter().filter(|file| suffix(file) == "zip").collect();
        if zips.is_empty() || !bots::lacks_entry(dir) {
            break;
        } else if depth == DEEPEST_ZIP {
            bail!("its zips are nested deeper than the limit of {DEEPEST_ZIP}");
        }
        for zip in zips {
            let name = quoted(&zip.file_name().unwrap_or_default().to_string_lossy());
            let (mut inner, entries) =
                Archive::open(&zip).with_context(|| format!("{name} cannot be opened"))?;
            fs::remove_file(&zip)?;
            left_out.extend(inner.unpack(&entries, &zip, allowance)?);
        }
    }
    Ok(left_out)
}
