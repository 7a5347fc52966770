//! Matches submissions to students who are already known.

use std::path::Path;

use anyhow::{Result, ensure};
use ishitori_analysis::course::Layout;
use ishitori_analysis::plan::MAX_BOTS;
use ishitori_analysis::sorting::Sort;
use ishitori_analysis::text::names::folded;
use ishitori_analysis::text::quoted;

use super::file::Identity;
use crate::download::{Download, Submission, without_suffix};

/// Merges two downloads. A student's work in `later` replaces their work in `earlier`.
pub fn merge(mut earlier: Download, later: Download) -> Result<Download> {
    let layouts = [earlier.layout, later.layout];
    ensure!(
        earlier.layout == later.layout || layouts.contains(&Layout::Plain),
        "one is {}, and another is {}\nhelp: take all downloads from one course",
        earlier.layout.description(),
        later.layout.description()
    );
    earlier.layout = layouts.into_iter().find(|&it| it != Layout::Plain).unwrap_or(Layout::Plain);
    let known = Vec::from_iter(earlier.submissions.iter().map(Identity::of));
    let matches = recognise(&known, &later.submissions);
    for (work, known_at) in later.submissions.into_iter().zip(matches) {
        match known_at? {
            Some(at) => {
                let Identity { name, id, feedback_file, .. } = renewed(&known[at], &work);
                earlier.submissions[at] = Submission { name, id, feedback_file, ..work };
            }
            None => earlier.submissions.push(work),
        }
    }
    ensure!(
        earlier.submissions.len() <= MAX_BOTS,
        "together they are past the limit of {MAX_BOTS} submissions\nhelp: grade them into several folders"
    );
    earlier.submissions.order_by_key(|work| (work.name.clone(), work.id.clone()));
    earlier.left_out.extend(later.left_out);
    Ok(earlier)
}

/// The known student whose own file or folder `path` is, or lies in, if that is clear.
///
/// The path itself, or a file's folder, may have the student's name. A course's download adds the id,
/// as in `Ann Lee_101_assignsubmission_file`, and such a name may be any part of the path.
pub fn owner_of<'a>(path: &Path, known: &'a [Identity]) -> Option<&'a Identity> {
    let letters = |text: &str| folded(text).replace(|c: char| !c.is_alphabetic(), "");
    let own_name = path.file_name()?.to_str()?;
    let own_name = if path.is_dir() { own_name } else { without_suffix(own_name) };
    // An id alone may also be the number of a course or a week, so it is left to `recognise`.
    if known.iter().any(|student| student.id.as_deref() == Some(own_name)) {
        return None;
    }
    let parents = path.iter().rev().skip(1).filter_map(|name| name.to_str());
    for (level, name) in std::iter::once(own_name).chain(parents).enumerate() {
        let is_near = level == 0 || (level == 1 && !path.is_dir());
        let is_theirs = |student: &&Identity| {
            let mut words = name.split(|c: char| !c.is_alphanumeric());
            let has_id = words.any(|word| Some(word) == student.id.as_deref());
            let their_letters = letters(&student.name);
            (is_near && folded(&student.name) == folded(name))
                || (has_id && !their_letters.is_empty() && letters(name).contains(&their_letters))
        };
        match Vec::from_iter(known.iter().filter(is_theirs))[..] {
            [] => {}
            [only] => return Some(only),
            _ => return None,
        }
    }
    None
}

/// Updates a known student's name and id from a submission. A submission without an id did not come
/// from the course platform, and changes nothing.
pub fn renewed(known: &Identity, submission: &Submission) -> Identity {
    if submission.id.is_none() {
        return known.clone();
    }
    Identity {
        name: submission.name.clone(),
        id: submission.id.clone(),
        feedback_file: submission.feedback_file.clone().or(known.feedback_file.clone()),
        ..known.clone()
    }
}

/// For each submission, the index of the known student that it belongs to. Students with the same
/// name are matched in order, provided that each of them has a submission.
pub fn recognise(known: &[Identity], submissions: &[Submission]) -> Vec<Result<Option<usize>>> {
    let names: Vec<String> = known.iter().map(|identity| folded(&identity.name)).collect();
    let all: Vec<Vec<usize>> =
        submissions.iter().map(|submission| candidates(known, &names, submission)).collect();
    let whose = |index: usize| {
        let own = &all[index];
        let rivals = |some: &[Vec<usize>]| {
            some.iter().filter(|other| other.iter().any(|at| own.contains(at))).count()
        };
        ensure!(
            own.len() == rivals(&all),
            "it is not clear whose grade the work of {} replaces, since several go by that name\n\
             help: name one file or folder after the student's id, or grade the whole class again",
            quoted(&submissions[index].name)
        );
        Ok(own.get(rivals(&all[..index])).copied())
    };
    (0..submissions.len()).map(whose).collect()
}

/// The known students who match a submission, by the most reliable test that any of them passes.
/// Different ids mean different students, even if the names are equal.
fn candidates(known: &[Identity], folded_names: &[String], work: &Submission) -> Vec<usize> {
    let name = folded(&work.name);
    let lacks_id = |at: usize| work.id.is_none() || known[at].id.is_none();
    let tests: [&dyn Fn(usize) -> bool; 5] = [
        &|at| work.id.is_some() && known[at].id == work.id,
        &|at| lacks_id(at) && known[at].name == work.name,
        &|at| lacks_id(at) && folded_names[at] == name,
        &|at| work.id.is_none() && known[at].id.as_ref() == Some(&work.name),
        &|at| known[at].id.is_none() && work.id.as_ref() == Some(&known[at].name),
    ];
    let mut passing =
        tests.iter().map(|test| Vec::from_iter((0..known.len()).filter(|&at| test(at))));
    passing.find(|some| !some.is_empty()).unwrap_or_default()
}
