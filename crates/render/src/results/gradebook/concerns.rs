//! The submissions that a teacher should look at by hand.

use std::collections::BTreeMap;

use ishitori_analysis::course::{Concern, GradeRow};

/// For each cause, the students with what is known of their case. Each student is listed once,
/// and not at all once the teacher has set their points or excluded them.
pub fn by_cause(rows: &[GradeRow]) -> BTreeMap<Concern, Vec<(&GradeRow, String)>> {
    let is_decided = |row: &GradeRow| {
        row.student.adjustment.as_ref().is_some_and(|it| it.excludes || it.points.is_some())
    };
    let mut all: BTreeMap<Concern, Vec<_>> = BTreeMap::new();
    for row in rows.iter().filter(|row| !is_decided(row)) {
        let concerns = row.results().iter().filter_map(|result| Some((result.concern()?, result)));
        if let Some((concern, result)) = concerns.min_by_key(|(concern, _)| *concern) {
            let detail = result.figures().detail.or(row.detail.clone()).unwrap_or_default();
            all.entry(concern).or_default().push((row, detail));
        }
    }
    all
}

pub fn title(concern: Concern) -> &'static str {
    match concern {
        Concern::Ungraded => "Not graded, because of this machine",
        Concern::MissingPackage => "A missing package",
        Concern::MissingFunction => "A missing or misnamed function",
        Concern::UnclearEntry => "An unclear entry file",
        Concern::NoBot => "No bot in the submission",
        Concern::CannotStart => "A bot that cannot start",
        Concern::NoLegalMove => "Answers that are not moves",
        Concern::PastALimit => "A bot that passed a limit",
    }
}

pub fn advice(concern: Concern) -> &'static str {
    match concern {
        Concern::Ungraded => {
            "They have no points, and are not in the upload. Fix the cause, and give their submissions again with --update."
        }
        Concern::MissingPackage => {
            "If the package is allowed, install it, and give their submissions again with --update."
        }
        Concern::MissingFunction => {
            "To accept another function, grade that submission with --update and --function."
        }
        Concern::UnclearEntry => "To choose a file, give that file alone with --update.",
        Concern::NoLegalMove => "An adapter can turn another form of answer into a move.",
        Concern::PastALimit => {
            "To allow more, grade them with --update and a higher --time-budget or --max-faults."
        }
        Concern::NoBot | Concern::CannotStart => "To give points by hand, use adjustments.csv.",
    }
}
