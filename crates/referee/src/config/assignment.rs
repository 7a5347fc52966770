//! The `[assignment]` of a tournament file, and the `points` of its events.

use std::path::Path;

use ishitori_analysis::course::{Assignment, Hints};
use ishitori_analysis::plan::GameSettings;
use ishitori_analysis::policy::{Sampling, TimeBudget};
use ishitori_analysis::text::{list, quoted};
use ishitori_analysis::variants;
use ishitori_course::grade::ExplicitSettings;

use super::bots::entrants;
use super::choice::GameChoice;
use super::input::problem::Problem;
use super::input::settings::{Setting, Settings};
use super::input::{file, values};
use super::keys::{self, event_keys, tables};
use super::parts::{GradedEvent, PartReader, TaskFlags};
use super::tournament::Tournament;
use super::{drafts, rules};
use crate::terminal::output;

/// Sampling stops after this many hangs, so a bot that always hangs costs about ten seconds.
const MOST_HANGS: u64 = 10;

/// An assignment, with all that is needed to examine a bot for it.
pub struct Task {
    pub assignment: Assignment,
    pub sampling: Sampling,
    pub stated: ExplicitSettings,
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
    /// Builds the assignment from the flags and, if there is one, the file.
    pub fn load(
        path: Option<&Path>,
        choice: &GameChoice,
        flags: &TaskFlags,
    ) -> Result<Task, Problem> {
        let top = path.map(file::read).transpose()?.unwrap_or_default();
        if let Some(path) = path.filter(|_| top.0.is_empty()) {
            let problem = Problem::new(format!("{} is empty", path.display()));
            return Err(problem.help("add an [[event]] with the rules and its `points`"));
        }
        keys::check_top(&top)?;
        let table = keys::assignment(&top)?.cloned().unwrap_or_default();
        let reader = PartReader {
            top: &top,
            table: &table,
            flags,
            dir: path.and_then(Path::parent).unwrap_or("".as_ref()),
        };
        let events = graded_events(path, &top, choice)?;
        let parts = events.iter().map(|event| reader.read(event)).collect::<Result<Vec<_>, _>>()?;
        reader.refuse_unused_keys(&events)?;

        let settings = table.clone().overlaid(&flags.keys, &["hints", "samples", "time_budget"]);
        let hints = settings.parse("hints", hints)?;
        let seed = flags
            .keys
            .get("seed")
            .or(top.get("seed").filter(|_| declares_one(&top).is_ok_and(|it| it)));
        let seed = seed.map(|seed| seed.parse(values::seed)).transpose()?.unwrap_or(0);
        let sampling = Sampling {
            most_hangs: choice.leaves_max_faults(&parts[0].game).then_some(MOST_HANGS),
            time_budget: settings
                .parse("time_budget", values::time_or_none)?
                .map_or(TimeBudget::ByGame, Into::into),
            ..sampling(settings.get("samples"), seed)?
        };
        let states_measure = |event: &GradedEvent| {
            [&event.keys, &table, &flags.keys].iter().any(|it| it.get("measure").is_some())
        };
        Ok(Task {
            stated: ExplicitSettings {
                measures: events.iter().map(states_measure).collect(),
                hints: hints.is_some(),
            },
            sampling,
            assignment: Assignment {
                title: table.parse("title", values::name)?,
                hints: hints.unwrap_or_default(),
                fault_penalty: table
                    .parse("fault_penalty", penalty)?
                    .unwrap_or(Assignment::DEFAULT_FAULT_PENALTY),
                parts,
            },
        })
    }
}

/// Refuses the keys of a tournament that grading has no use for. `grades_listed_bots` tells whether
/// the file's own bots are the ones that are graded.
pub fn refuse_tournament_keys(path: &Path, grades_listed_bots: bool) -> Result<(), Problem> {
    let top = file::read(path)?;
    let events = tables(&top, "event", &event_keys())?;
    let ignored = |setting: &Setting, key: &str, help: &str| {
        Err(setting
            .problem(format!("grading would ignore `{key}`"))
            .help(format!("remove it: {help}")))
    };
    for table in events.iter().map(|(_, event)| *event).chain([&top]) {
        for key in ["gauntlet", "bots", "max_processes", "tiebreak"] {
            table.get(key).map_or(Ok(()), |it| ignored(it, key, "it is for `referee run`"))?;
        }
    }
    for key in ["bot", "bot_dir"].into_iter().filter(|_| !grades_listed_bots) {
        top.get(key)
            .map_or(Ok(()), |it| ignored(it, key, "`against` names the opponent of a part"))?;
    }
    for (_, bot) in tables(&top, "bot", entrants::KEYS)? {
        bot.get("ranked").map_or(Ok(()), |it| ignored(it, "ranked", "it is for `referee run`"))?;
    }
    if let Some(setting) =
        top.get("sandbox").filter(|it| it.parse(values::switch).is_ok_and(|is_on| !is_on))
    {
        return ignored(setting, "sandbox = false", "only --no-sandbox grades without the sandbox");
    }
    let unscored = events.iter().find(|(_, event)| event.get("points").is_none());
    match (unscored, first_points(&top)?) {
        (Some((place, _)), Some(_)) => Err(place
            .problem("this event has no `points`, so grading would ignore it")
            .help("give it points, or remove it")),
        _ => Ok(()),
    }
}

fn graded_events(
    path: Option<&Path>,
    top: &Settings,
    choice: &GameChoice,
) -> Result<Vec<GradedEvent>, Problem> {
    let rule_flag = choice.rules.first_of(&rules::keys());
    if let (Some(flag), Some(_)) = (rule_flag, first_points(top)?) {
        let problem = flag.problem("the assignment's parts have their own rules");
        return Err(problem.help("leave the flag out, or change the rules in the file"));
    }
    let Some(path) = path.filter(|_| rule_flag.is_none() && top.get("event").is_some()) else {
        let game = match path {
            Some(path) => choice.with_file(path)?.1.swap_remove(0),
            None => choice.games()?.swap_remove(0),
        };
        let name = variants::info(&game.rules).name.into();
        return Ok(vec![GradedEvent {
            name,
            points: Assignment::DEFAULT_POINTS,
            game,
            keys: Settings::default(),
        }]);
    };

    let (plan, _) = Tournament::load_field(path, &choice.rules, choice.limits.clone())?;
    let drafts = drafts::of(top)?;
    // In a file without any points, the first `[[event]]` has them all.
    let by_default = first_points(top)?.is_none().then(|| drafts[0].table_name.clone());
    let (mut graded, mut unscored) = (Vec::new(), Vec::new());
    for (event, draft) in plan.events.iter().zip(drafts) {
        let is_first = by_default.as_ref() == Some(&draft.table_name);
        match draft.points()?.or(is_first.then_some(Assignment::DEFAULT_POINTS * draft.share)) {
            Some(points) => graded.push(GradedEvent {
                name: event.name.clone(),
                points,
                game: GameSettings::of(event, plan.limits),
                keys: draft.settings,
            }),
            None => unscored.push(event),
        }
    }
    if !unscored.is_empty() {
        let names = list(unscored.iter().map(|event| quoted(&event.name)), "or");
        output::warn(&format!(
            "{} gives no `points` to {names}, so nothing is graded there",
            path.display()
        ));
    }
    Ok(graded)
}

pub fn sampling(samples: Option<&Setting>, seed: u64) -> Result<Sampling, Problem> {
    let samples =
        samples.map(|it| it.parse(|text| values::whole(text, 1..=u16::MAX.into()))).transpose()?;
    Ok(Sampling {
        samples: samples.map_or(Sampling::DEFAULT.samples, |samples| samples as u16),
        is_exhaustive: samples.is_some(),
        seed,
        ..Sampling::DEFAULT
    })
}

pub fn hints(text: &str) -> Result<Hints, Problem> {
    let known = [("all", Hints::All), ("positions", Hints::Positions), ("none", Hints::None)];
    values::keyword(text, &known)
}

fn penalty(text: &str) -> Result<f64, Problem> {
    values::fraction(text).filter(|share| (0.0..=1.0).contains(share)).ok_or_else(|| {
        Problem::new(format!("{} is not a share from 0 to 1", quoted(text)))
            .help(r#"it is a share of a part's points: write 0.1 or "10%" for a tenth"#)
    })
}
