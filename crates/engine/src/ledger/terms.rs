//! What all the grades in one folder must have in common.

use std::collections::BTreeMap;

use ishitori_analysis::course::{Assignment, Part};
use ishitori_analysis::policy::Sampling;
use serde::{Deserialize, Serialize};

/// Each term in words, by what it is about. Limits, the function and the adapter are not among
/// them, since a teacher may well grant one student others.
#[derive(Serialize, Deserialize)]
pub struct Terms(BTreeMap<String, String>);

impl Terms {
    pub fn new(assignment: &Assignment, sampling: Sampling, is_anonymous: bool) -> Terms {
        let of_parts = |describe: fn(&Part) -> String| {
            Vec::from_iter(assignment.parts.iter().map(describe)).join("; ")
        };
        let rules = |part: &Part| part.game.rules.to_string();
        let terms = [
            ("rules", of_parts(rules)),
            ("points", of_parts(|part| part.points.to_string())),
            ("fault_penalty", assignment.fault_penalty.to_string()),
            ("hints", assignment.hints.to_string()),
            ("--seed", sampling.seed.to_string()),
            ("--samples", sampling.samples.to_string()),
            ("--anonymous", if is_anonymous { "on" } else { "off" }.into()),
        ];
        Terms(terms.into_iter().map(|(what, words)| (what.into(), words)).collect())
    }

    /// A line for each term that is not as it was `before`.
    pub fn changes(&self, before: &Terms) -> Vec<String> {
        let change = |(what, now): (&String, &String)| {
            let then = before.0.get(what).filter(|then| *then != now)?;
            Some(format!("{what}: then {then}, and now {now}"))
        };
        self.0.iter().filter_map(change).collect()
    }
}
