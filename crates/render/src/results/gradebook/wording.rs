//! A part's result in the few words that a row has room for.

use ishitori_analysis::compare::ClassStatus;
use ishitori_analysis::course::{PartOutcome, PartResult, Wording};

use crate::results::comparison;

pub fn describe(result: &PartResult) -> Option<Wording> {
    let verdict = match (&result.outcome, result.status()) {
        (PartOutcome::Migrated(_, wording), _) => return wording.clone(),
        (PartOutcome::Played(found), _) => comparison::verdict(&found.summary),
        (_, ClassStatus::Ungraded) => "This machine could not run it.".into(),
        (PartOutcome::Declined(_), _) => "It does not play the assignment's rules.".into(),
        (PartOutcome::Missing(_), _) => "No bot can be run from this submission.".into(),
        (PartOutcome::Failed(_), _) => "It cannot start.".into(),
    };
    let finding = result.comparison().and_then(|found| comparison::first_finding(&found.summary));
    Some(Wording { verdict, finding })
}
