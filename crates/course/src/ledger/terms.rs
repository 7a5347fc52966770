//! What all the stored results in one folder must have in common.

use std::collections::BTreeMap;

use ishitori_analysis::compare::Measure;
use ishitori_analysis::course::{Assignment, Part};
use ishitori_analysis::plan::{BotSpec, Openings};
use ishitori_analysis::policy::Sampling;
use ishitori_runner::sys::files;
use serde::{Deserialize, Serialize};

use crate::download::main_files;

/// The grading settings that an update must not change. Points, penalties and hints are excluded,
/// since they affect no stored result. So are limits, functions and adapters, since a teacher may
/// make an exception for one student.
#[derive(Clone, Serialize, Deserialize)]
pub struct Terms {
    pub part_names: Vec<String>,
    pub measures: Vec<Measure>,
    /// The other settings as text, keyed by name. Semicolons separate the values of the parts.
    pub others: BTreeMap<String, String>,
}

impl Terms {
    pub fn new(assignment: &Assignment, sampling: Sampling) -> Terms {
        let parts = &assignment.parts;
        let of_parts = |describe: fn(&Part) -> String| joined(parts.iter().map(describe));
        let openings = |part: &Part| match part.measure {
            Measure::Score => serde_json::json!(part.game.openings).to_string(),
            _ => serde_json::json!(Openings::Start).to_string(),
        };
        let others = [
            ("rules", of_parts(|part| part.game.rules.to_string())),
            ("openings", of_parts(openings)),
            (
                "against",
                of_parts(|part| part.other_bot().as_ref().map_or("none".into(), version_of)),
            ),
            ("seed", sampling.seed.to_string()),
            ("samples", sampling.samples.to_string()),
        ];
        Terms {
            part_names: parts.iter().map(|part| part.name.clone()).collect(),
            measures: parts.iter().map(|part| part.measure).collect(),
            others: others.into_iter().map(|(what, words)| (what.into(), words)).collect(),
        }
    }

    /// Describes each setting that differs from `before`, one per line. Renaming a part is allowed.
    pub fn changes(&self, before: &Terms) -> Vec<String> {
        let line =
            |what: &str, then: &str, now: &str| format!("{what}: then {then}, and now {now}");
        let has_moved = |(index, name): (usize, &String)| {
            before.part_names.iter().position(|it| it == name).is_some_and(|then| then != index)
        };
        if self.part_names.len() != before.part_names.len()
            || self.part_names.iter().enumerate().any(has_moved)
        {
            return vec![line("parts", &joined(&before.part_names), &joined(&self.part_names))];
        } else if self.measures != before.measures {
            return vec![line("measure", &joined(&before.measures), &joined(&self.measures))];
        }
        let change = |(what, now): (&String, &String)| {
            Some(line(what, before.others.get(what).filter(|then| *then != now)?, now))
        };
        self.others.iter().filter_map(change).collect()
    }
}

fn joined(items: impl IntoIterator<Item: ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join("; ")
}

/// A bot's name, with the start of the hash of its code if it has any.
fn version_of(bot: &BotSpec) -> String {
    match files::hash(&main_files(bot)) {
        Ok(hash) if bot.builtin().is_none() => format!("{} (SHA-256 {})", bot.name, &hash[..12]),
        _ => bot.name.clone(),
    }
}
