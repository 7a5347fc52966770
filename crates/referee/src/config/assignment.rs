//! The `[assignment]` of a tournament file, and the `points` of its events.

use std::path::Path;

use ishitori_analysis::course::{Assignment, Hints, Part};
use ishitori_analysis::plan::GameSettings;
use ishitori_analysis::text::{list, quoted};
use ishitori_analysis::variants;

use super::bots::shared_entry::SharedEntry;
use super::choice::GameChoice;
use super::input::problem::Problem;
use super::input::settings::{Setting, Settings};
use super::input::{file, values};
use super::keys::{self, event_keys, tables};
use super::rules;
use super::tournament::Tournament;
use crate::terminal::output;

const MOST_POINTS: f64 = 1e6;

/// An assignment, with all that is needed to examine a bot for it.
pub struct Task {
    pub assignment: Assignment,
    pub entry: SharedEntry,
    /// The file's, if it is an assignment's and has one.
    pub seed: Option<u64>,
}

/// Whether a tournament file has an `[assignment]` or `points`.
pub fn is_assignment(path: &Path) -> Result<bool, Problem> {
    declares_one(&file::read(path)?)
}

fn declares_one(top: &Settings) -> Result<bool, Problem> {
    Ok(top.get("assignment").is_some() || first_points(top)?.is_some())
}

fn first_points(top: &Settings) -> Result<Option<&Setting>, Problem> {
    let events = tables(top, "event", &event_keys())?;
    Ok(events.into_iter().find_map(|(_, event)| event.get("points")))
}

impl Task {
    /// The assignment of a file, if there is one, and of the flags, which win over it. `flags`
    /// holds those that stand for keys of `[assignment]`.
    pub fn load(
        path: Option<&Path>,
        choice: &GameChoice,
        flags: &Settings,
    ) -> Result<Task, Problem> {
        let top = path.map(file::read).transpose()?.unwrap_or_default();
        if let Some(path) = path.filter(|_| top.0.is_empty()) {
            let problem = Problem::new(format!("{} is empty", path.display()));
            return Err(problem.help("add an [[event]] with the rules and its `points`"));
        }
        keys::check_top(&top)?;
        let none = Settings::default();
        let table = keys::assignment(&top)?.unwrap_or(&none);
        let hints = flags.parse("hints", hints)?.or(table.parse("hints", hints)?);
        let assignment = Assignment {
            title: table.parse("title", values::name)?,
            hints: hints.unwrap_or_default(),
            fault_penalty: table
                .parse("fault_penalty", penalty)?
                .unwrap_or(Assignment::DEFAULT_FAULT_PENALTY),
            parts: parts(path, &top, choice)?,
        };
        let of_file = SharedEntry::read(table, path.and_then(Path::parent).unwrap_or("".as_ref()))?;
        let of_flags = SharedEntry::read(flags, "".as_ref())?;
        let entry = match flags.first_of(&["function", "adapter"]) {
            Some(_) => SharedEntry { options: of_file.options, ..of_flags },
            None => of_file,
        };
        let seed = if declares_one(&top)? { top.parse("seed", values::seed)? } else { None };
        Ok(Task { assignment, entry, seed })
    }
}

fn parts(path: Option<&Path>, top: &Settings, choice: &GameChoice) -> Result<Vec<Part>, Problem> {
    let only_part = |name: &str, game| {
        vec![Part { name: name.into(), points: Assignment::DEFAULT_POINTS, game }]
    };
    let rule_flag = choice.rules.first_of(&rules::keys());
    if let (Some(flag), Some(_)) = (rule_flag, first_points(top)?) {
        let problem = flag.problem("the assignment's parts have their own rules");
        return Err(problem.help("leave the flag out, or change the rules in the file"));
    }
    let events = tables(top, "event", &event_keys())?;
    let Some(path) = path.filter(|_| rule_flag.is_none() && !events.is_empty()) else {
        let game = match path {
            Some(path) => choice.with_file(path)?.1.swap_remove(0),
            None => choice.games()?.swap_remove(0),
        };
        return Ok(only_part(variants::info(&game.rules).name, game));
    };

    let (plan, _) = Tournament::load_field(path, &choice.rules, choice.limits.clone())?;
    let mut parts = Vec::new();
    let mut unscored = Vec::new();
    for (event, (_, table)) in plan.events.iter().zip(events) {
        let game = GameSettings::of(event, plan.limits);
        match table.parse("points", points)? {
            Some(points) => parts.push(Part { name: event.name.clone(), points, game }),
            None => unscored.push(event),
        }
    }
    if parts.is_empty() {
        let first = unscored.remove(0);
        parts = only_part(&first.name, GameSettings::of(first, plan.limits));
    }
    if !unscored.is_empty() {
        let names = list(unscored.iter().map(|event| quoted(&event.name)), "or");
        output::warn(&format!(
            "{} gives no `points` to {names}, so nothing is graded there",
            path.display()
        ));
    }
    Ok(parts)
}

pub fn hints(text: &str) -> Result<Hints, Problem> {
    let known = [("all", Hints::All), ("positions", Hints::Positions), ("none", Hints::None)];
    values::keyword(text, &known)
}

fn points(text: &str) -> Result<f64, Problem> {
    text.parse().ok().filter(|points| 0.0 < *points && *points <= MOST_POINTS).ok_or_else(|| {
        Problem::new(format!("{} is not a number of points above 0", quoted(text)))
            .help("write it like 60 or 12.5")
    })
}

/// A share of 1, as `0.1` or `10%`. Both ends are allowed.
fn penalty(text: &str) -> Result<f64, Problem> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    share.ok().filter(|share| (0.0..=1.0).contains(share)).ok_or_else(|| {
        Problem::new(format!("{} is not a share from 0 to 1", quoted(text)))
            .help(r#"it is a share of a part's points: write 0.1 or "10%" for a tenth"#)
    })
}
