//! A download's entries, sorted by student.

use std::collections::BTreeMap;

use ishitori_analysis::course::LeftOut;

use super::super::archive::{Entry, Kind};
use super::top::Top;

/// A student or a team.
#[derive(Clone, Debug, Default)]
pub struct Owner {
    pub name: String,
    /// The course's number or code for them.
    pub id: Option<String>,
    pub late: bool,
    /// The name by which the course would match a file of feedback to them.
    pub feedback_file: Option<String>,
}

impl Owner {
    pub fn named(name: &str) -> Owner {
        Owner { name: name.into(), ..Owner::default() }
    }
}

/// What one owner handed in.
pub struct Handin {
    pub owner: Owner,
    /// With their paths from the submission's own top.
    pub entries: Vec<Entry>,
    pub left_out: Vec<LeftOut>,
}

impl Handin {
    fn new(owner: Owner) -> Handin {
        Handin { owner, entries: Vec::new(), left_out: Vec::new() }
    }

    /// All the entries of an archive or a folder.
    pub fn unowned(entries: &[Entry]) -> Handin {
        let mut handin = Handin::new(Owner::default());
        entries.iter().for_each(|entry| handin.add_entry(entry, 0));
        handin
    }

    /// Adds a folder's contents, or a file under the name that the student gave it.
    pub fn add(&mut self, top: &Top, file_name: &str) {
        for &entry in &top.entries {
            if top.is_folder {
                self.add_entry(entry, top.depth + 1);
            } else {
                self.put(entry.moved(vec![file_name.into()]));
            }
        }
    }

    /// Adds an entry, without the `depth` folders that lie around the submission.
    fn add_entry(&mut self, entry: &Entry, depth: usize) {
        if let Some(litter) = entry.litter {
            let within = entry.moved(entry.path[depth..].to_vec());
            let path = within.shown_to(litter.length.saturating_sub(depth));
            self.leave_out(LeftOut::routine(path, litter.reason));
        } else if entry.kind != Kind::Folder {
            self.put(entry.moved(entry.path[depth..].to_vec()));
        }
    }

    fn put(&mut self, entry: Entry) {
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
        // All the entries of a folder that is left out name that folder, mostly one after another.
        if !self.left_out.iter().rev().take(100).any(|known| *known == left_out) {
            self.left_out.push(left_out);
        }
    }
}

#[derive(Default)]
pub struct Sorted {
    by_key: BTreeMap<String, Handin>,
    /// What belongs to no student.
    pub left_out: Vec<LeftOut>,
}

impl Sorted {
    /// The hand-in that a key stands for. `owner` describes it if it is new.
    pub fn handin(&mut self, key: &str, owner: Owner) -> &mut Handin {
        let late = owner.late;
        let handin = self.by_key.entry(key.into()).or_insert_with(|| Handin::new(owner));
        handin.owner.late |= late;
        handin
    }

    /// Leaves out what is not named as the layout names a student's work.
    pub fn stray(&mut self, top: &Top) {
        let reason = "its name does not say whose it is";
        self.left_out.push(match top.is_hidden() {
            true => LeftOut::routine(top.shown(), "it is hidden"),
            false => LeftOut::notable(top.shown(), reason),
        });
    }

    pub fn leave_out_list(&mut self, top: &Top) {
        self.left_out.push(LeftOut::routine(top.shown(), "it is the course's own list"));
    }

    pub fn owners_mut(&mut self) -> impl Iterator<Item = &mut Owner> {
        self.by_key.values_mut().map(|handin| &mut handin.owner)
    }

    /// In order of name, and then of id.
    pub fn take_handins(&mut self) -> Vec<Handin> {
        let mut handins: Vec<Handin> = std::mem::take(&mut self.by_key).into_values().collect();
        handins.sort_by_key(|handin| (handin.owner.name.clone(), handin.owner.id.clone()));
        handins
    }
}
