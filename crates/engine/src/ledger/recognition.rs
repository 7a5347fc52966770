//! Telling which submissions are those of students whom the folder knows already.

use anyhow::{Result, ensure};
use ishitori_analysis::text::names::folded;
use ishitori_analysis::text::quoted;

use super::identity::Identity;
use crate::discovery::download::Submission;

/// For each submission, the index of the known student whose it is. Several of one name are
/// matched in their order, if none is missing.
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

/// Those whom a submission fits, by the surest test that anyone passes. Two ids that differ are
/// two students, whatever their names.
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
