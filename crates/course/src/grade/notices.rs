//! Notes and warnings for the teacher while a class is graded.

use std::path::Path;
use std::sync::Arc;

use ishitori_analysis::compare::ClassStatus;
use ishitori_analysis::course::{GradeRow, Gradebook, LeftOut, Points, Work};
use ishitori_analysis::progress::Observer;
use ishitori_analysis::text::{count, list_some, nearest, plural, points, quoted};

use super::request::Request;
use crate::download::Download;
use crate::ledger::{Identity, PreviousRun, Roster};
use crate::upload::{FILLED_SHEET, Matching, UPLOAD};

/// The maximum number of students that a note names.
const MOST_NAMED: usize = 20;
const MOST_FILES_NAMED: usize = 10;

/// Reports the layout that a download was read in, and the files that are not graded.
pub fn download(download: &Download, observer: &dyn Observer) {
    let submissions = &download.submissions;
    let files: usize = submissions.iter().map(|submission| submission.files.len()).sum();
    let within: usize = submissions.iter().map(|submission| submission.left_out.len()).sum();
    let left_out = match within + download.left_out.len() {
        0 => String::new(),
        some => format!(", and {} left out; --dry-run lists them", count(some as u64)),
    };
    observer.note(&format!(
        "read as {}: {} with {}{left_out}",
        download.layout.description(),
        plural(submissions.len() as u64, "submission"),
        plural(files as u64, "file")
    ));
    let strays: Vec<&LeftOut> =
        download.left_out.iter().filter(|left_out| left_out.is_notable).collect();
    if !strays.is_empty() {
        let names =
            list_some(strays.iter().map(|stray| quoted(&stray.path)), MOST_FILES_NAMED, "and");
        observer.warn(&format!("not graded, since no student is named for it: {names}"));
    }
}

/// Reports what this run will change in the folder, while there is still time to stop it.
pub fn changes(
    request: &Request,
    roster: &Roster,
    earlier: &PreviousRun,
    changed_terms: &[String],
    observer: &dyn Observer,
) {
    let Some(out) = request.out else { return };
    if request.is_update && !roster.graded.is_empty() {
        update(roster, observer);
    }
    removals(out, roster, observer);
    if request.sheet.is_none()
        && earlier.written.contains_key(FILLED_SHEET)
        && out.join(FILLED_SHEET).exists()
    {
        observer.note(&format!(
            "{} would be out of date, and is removed; --gradebook writes it anew",
            out.join(UPLOAD).display()
        ));
    }
    let measures = earlier.measures();
    let mut parts = measures.iter().zip(&request.assignment.parts);
    if let Some((then, part)) = parts.find(|(then, part)| **then != part.measure) {
        observer.warn(&format!(
            "{} was graded by {then}, and is now graded by {}, so points will change\n\
             help: `--measure {then}` grades as before",
            out.display(),
            part.measure
        ));
    } else if !changed_terms.is_empty() {
        observer.warn(&format!(
            "{} was graded with other settings, so points may change\n  {}\n\
             help: to grade as before, give the same assignment and flags",
            out.display(),
            changed_terms.join("\n  ")
        ));
    }
}

fn update(roster: &Roster, observer: &dyn Observer) {
    let newcomers = match &roster.newcomers[..] {
        [] => "nobody".into(),
        names => list_some(names.iter(), MOST_NAMED, "and"),
    };
    observer.note(&format!(
        "{} kept, and {} to grade again; new in the folder: {newcomers}",
        plural((roster.students.len() - roster.graded.len()) as u64, "student"),
        count((roster.graded.len() - roster.newcomers.len()) as u64)
    ));
    let names = roster.students.iter().map(|record| &record.identity.bot);
    let known = Vec::from_iter(names.filter(|name| !roster.newcomers.contains(name)));
    for record in roster.graded.iter().map(|&at| &roster.students[at]) {
        let Identity { bot: name, id, .. } = &record.identity;
        let is_unmatched = id.is_none() && roster.newcomers.contains(name);
        if is_unmatched && let Some(near) = nearest(name, known.iter().map(|it| it.as_str())) {
            observer.warn(&format!(
                "{} matches no student, and is added as a new one\n\
                 help: if this is the work of {}, give it that name",
                quoted(name),
                quoted(near)
            ));
        }
    }
}

/// Reports the students of an update whose new work earns less, or earns nothing new because an
/// adjustment sets their points. `graded` has indices into the rows and into `earlier_work`.
pub fn regraded(
    book: &Gradebook,
    graded: &[usize],
    earlier_work: &[Arc<Work>],
    observer: &dyn Observer,
) {
    let (mut fallen, mut overruled) = (Vec::new(), Vec::new());
    for &at in graded.iter().filter(|&&at| !earlier_work[at].parts.is_empty()) {
        let row = &book.rows[at];
        let [then, now] = [&earlier_work[at].parts[..], row.results()]
            .map(|results| Points::new(&book.assignment, results).points.unwrap_or(0.0));
        if then != now && row.student.adjustment.as_ref().is_some_and(|it| it.points.is_some()) {
            overruled.push(format!("{} ({})", row.bot, points(now)));
        } else if now < then {
            fallen.push(format!("{} (from {} to {})", row.bot, points(then), points(now)));
        }
    }
    for (what, students) in [
        ("the points have fallen for", fallen),
        ("adjustments.csv sets the points, though the work now earns others, for", overruled),
    ] {
        if !students.is_empty() {
            observer.warn(&format!("{what} {}", list_some(students.iter(), MOST_NAMED, "and")));
        }
    }
}

pub fn above_maximum(book: &Gradebook, observer: &dyn Observer) {
    let above = book.rows.iter().filter(|row| row.counted_share().is_some_and(|it| it > 1.0));
    let names = Vec::from_iter(above.map(|row| &row.bot));
    if !names.is_empty() {
        observer.warn(&format!(
            "Moodle's worksheet takes grades only up to its maximum, and an adjustment gives more to {}\n\
             help: lower those adjustments, or enter the bonus in Moodle by hand",
            list_some(names.iter(), MOST_NAMED, "and")
        ));
    }
}

fn removals(out: &Path, roster: &Roster, observer: &dyn Observer) {
    if !roster.dropped.is_empty() {
        observer.warn(&format!(
            "this replaces the grades in {}, and removes those who are not in the download: {}\n\
             help: --update keeps them",
            out.display(),
            list_some(roster.dropped.iter(), MOST_NAMED, "and")
        ));
    }
}

/// Reports the bots that play every part in full, but have no rank in the class tournament.
pub fn unranked(book: &Gradebook, observer: &dyn Observer) {
    let is_unranked = |row: &&GradeRow| {
        row.competes() && row.status < ClassStatus::Partial && row.place.is_none()
    };
    let names = Vec::from_iter(book.rows.iter().filter(is_unranked).map(|row| &row.bot));
    if book.tournament.is_some() && !names.is_empty() {
        observer.note(&format!(
            "no place in the class tournament, since not all their games could be played: {}; to \
             play against kept students, grade the whole class again",
            list_some(names.iter(), MOST_NAMED, "and")
        ));
    }
}

pub fn unmatched(sheet: &Matching, observer: &dyn Observer) {
    for (place, students) in [
        ("in the sheet, but not in the download", sheet.only_in_sheet()),
        (
            "in the download, but not in the sheet",
            sheet.only_in_download.values().cloned().collect(),
        ),
    ] {
        if !students.is_empty() {
            observer.note(&format!("{place}: {}", list_some(students.iter(), MOST_NAMED, "and")));
        }
    }
}
