//! A download's entries, grouped by student.

use std::collections::BTreeMap;

use ishitori_analysis::course::LeftOut;
use ishitori_analysis::sorting::Sort;

use super::top::DownloadItem;
use crate::download::archive::{ArchiveMember, Kind};

/// A student or a team.
#[derive(Clone, Debug, Default)]
pub struct Owner {
    pub name: String,
    /// The student's or team's id on the course platform.
    pub id: Option<String>,
    pub late: bool,
    /// The name that a feedback file needs for the course platform to match it to this owner.
    pub feedback_file: Option<String>,
}

impl Owner {
    pub fn named(name: &str) -> Owner {
        Owner { name: name.into(), ..Owner::default() }
    }
}

/// What one owner handed in.
pub struct RawSubmission {
    pub owner: Owner,
    /// The files, with paths relative to the submission's root.
    pub entries: Vec<ArchiveMember>,
    pub left_out: Vec<LeftOut>,
}

impl RawSubmission {
    fn new(owner: Owner) -> RawSubmission {
        RawSubmission { owner, entries: Vec::new(), left_out: Vec::new() }
    }

    /// A submission that has all the `entries`, and no owner yet.
    pub fn unowned(entries: &[ArchiveMember]) -> RawSubmission {
        let mut handin = RawSubmission::new(Owner::default());
        entries.iter().for_each(|entry| handin.add_entry(entry, 0));
        handin
    }

    /// Adds a folder's contents, or a file under the name that the student gave it.
    pub fn add(&mut self, top: &DownloadItem, file_name: &str) {
        for &entry in &top.entries {
            if top.is_folder {
                self.add_entry(entry, top.depth + 1);
            } else {
                self.put(entry.moved(vec![file_name.into()]));
            }
        }
    }

    /// Adds an entry, stripping the first `depth` components of its path.
    fn add_entry(&mut self, entry: &ArchiveMember, depth: usize) {
        if let Some(litter) = entry.litter {
            let within = entry.moved(entry.path[depth..].to_vec());
            let path = within.shown_to(litter.length.saturating_sub(depth));
            self.leave_out(LeftOut::routine(path, litter.reason));
        } else if entry.kind != Kind::Folder {
            self.put(entry.moved(entry.path[depth..].to_vec()));
        }
    }

    fn put(&mut self, entry: ArchiveMember) {
        if entry.kind == Kind::Other {
            self.leave_out(LeftOut::notable(entry.shown(), "it is a link, or no ordinary file"));
        } else if entry.path.iter().any(|name| name == "..") {
            self.leave_out(LeftOut::notable(entry.shown(), "it leads out of the submission"));
        } else {
            self.entries.push(entry);
        }
    }

    pub fn leave_out_earlier(&mut self, file: &str, time: &str) {
        self.leave_out(LeftOut::notable(file, format!("it is from the earlier attempt of {time}")));
    }

    pub fn leave_out(&mut self, left_out: LeftOut) {
        // Each entry of an ignored folder reports that same folder. The duplicates are mostly
        // adjacent, so only recent items are checked.
        if !self.left_out.iter().rev().take(100).any(|known| *known == left_out) {
            self.left_out.push(left_out);
        }
    }
}

#[derive(Default)]
pub struct GroupedDownload {
    by_key: BTreeMap<String, RawSubmission>,
    /// The ignored files that belong to no student.
    pub left_out: Vec<LeftOut>,
}

impl GroupedDownload {
    /// The submission for `key`, which is created with `owner` if it is new.
    pub fn handin(&mut self, key: &str, owner: Owner) -> &mut RawSubmission {
        let late = owner.late;
        let handin = self.by_key.entry(key.into()).or_insert_with(|| RawSubmission::new(owner));
        handin.owner.late |= late;
        handin
    }

    /// Leaves out a file or folder whose name does not fit the layout.
    pub fn stray(&mut self, top: &DownloadItem) {
        let reason = "its name does not say whose it is";
        self.left_out.push(match top.is_hidden() {
            true => LeftOut::routine(top.shown(), "it is hidden"),
            false => LeftOut::notable(top.shown(), reason),
        });
    }

    pub fn leave_out_list(&mut self, top: &DownloadItem) {
        self.left_out.push(LeftOut::routine(top.shown(), "it is the course's own list"));
    }

    pub fn owners_mut(&mut self) -> impl Iterator<Item = &mut Owner> {
        self.by_key.values_mut().map(|handin| &mut handin.owner)
    }

    /// Takes the submissions, sorted by name and then by id.
    pub fn take_handins(&mut self) -> Vec<RawSubmission> {
        let mut handins: Vec<RawSubmission> =
            std::mem::take(&mut self.by_key).into_values().collect();
        handins.order_by_key(|handin| (handin.owner.name.clone(), handin.owner.id.clone()));
        handins
    }
}
