//! Lists which student each file of a course download belongs to, and which files would be graded.

use ishitori_analysis::course::{EntryFile, Inventory, LeftOut, SubmissionFiles};
use ishitori_analysis::text::plural;

use crate::document::{Body, Document, ListItem};

pub fn document(inventory: &Inventory) -> Document<'_> {
    Document::new(move |body| {
        body.each(&inventory.bots, submission);
        if !inventory.left_out.is_empty() {
            body.heading("Of no student");
            body.each(&inventory.left_out, left_out);
        }
        body.outcome(format!(
            "Read as {}: {}. Nothing was run or written.",
            inventory.layout.description(),
            plural(inventory.bots.len() as u64, "submission")
        ));
    })
}

fn submission(body: &mut Body, submission: &SubmissionFiles) {
    let id = submission.id.as_ref().map(|id| format!(", id {id}")).unwrap_or_default();
    let late = if submission.late { ", late" } else { "" };
    body.heading(format!("{}{id}{late}", submission.bot));
    let entry = match &submission.entry {
        EntryFile::Known(file) => Some(file),
        _ => None,
    };
    entry.iter().for_each(|file| line(body, "entry", file));
    let others = submission.files.iter().filter(|file| Some(*file) != entry);
    body.each(others, |body, file| line(body, "file", file));
    body.each(&submission.left_out, left_out);
    match &submission.entry {
        EntryFile::Undecided => line(body, "entry", "one of these, which only grading can tell"),
        EntryFile::Missing(reason) => line(body, "no bot", reason),
        EntryFile::Known(_) | EntryFile::NotNeeded => {}
    }
}

fn left_out(body: &mut Body, file: &LeftOut) {
    line(body, "left out", &format!("{}: {}", file.path, file.reason));
}

fn line(body: &mut Body, label: &str, text: &str) {
    body.entry(ListItem { label: Some(format!("{label:10}")), ..ListItem::new(text) });
}
