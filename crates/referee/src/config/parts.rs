//! The keys of one part of an assignment.

use std::path::Path;

use ishitori_analysis::compare::Measure;
use ishitori_analysis::course::{Assignment, Part};
use ishitori_analysis::plan::{BotSource, BotSpec, GameSettings, Openings};
use ishitori_analysis::text::quoted;
use ishitori_runner::spec::BotPaths;
use ishitori_strategies::Builtin;
use serde_json::{Map, Value};
use strum::VariantArray;

use super::bots::{entrants, shared_entry};
use super::input::problem::Problem;
use super::input::settings::{Setting, Settings};
use super::input::values;
use super::keys::PART_KEYS;

/// The flags that win over an assignment's file.
#[derive(Default)]
pub struct TaskFlags {
    /// The flags' values, each under the name of the key that it overrides.
    pub keys: Settings,
    pub options: Map<String, Value>,
}

/// An event that is a part of the assignment.
pub struct GradedEvent {
    pub name: String,
    pub points: f64,
    pub game: GameSettings,
    pub keys: Settings,
}

/// Reads the parts. An event's keys override those of `[assignment]`, and the flags override both.
pub struct PartReader<'a> {
    pub top: &'a Settings,
    pub table: &'a Settings,
    pub flags: &'a TaskFlags,
    /// The folder that the file's paths are relative to.
    pub dir: &'a Path,
}

impl PartReader<'_> {
    pub fn read(&self, event: &GradedEvent) -> Result<Part, Problem> {
        let keys = self
            .table
            .clone()
            .overlaid(&event.keys, PART_KEYS)
            .overlaid(&self.flags.keys, PART_KEYS);
        let tables =
            [(self.table, self.dir), (&event.keys, self.dir), (&self.flags.keys, "".as_ref())];
        let games =
            [&self.flags.keys, &event.keys, self.top].into_iter().find_map(|it| it.get("games"));
        let part = Part {
            name: event.name.clone(),
            points: event.points,
            game: event.game.clone(),
            measure: keys.parse("measure", measure)?.unwrap_or_default(),
            against: keys.get("against").map(|it| self.other_bot(it)).transpose()?,
            full_at: keys.parse("full_at", full_at)?.unwrap_or(1.0),
            is_hidden: keys.parse("hidden", values::switch)?.unwrap_or(false),
            entry: shared_entry::read(&tables, &self.flags.options)?,
            class_games: games
                .map_or(Ok(Assignment::DEFAULT_CLASS_GAMES), |it| it.parse(values::games))?,
        };
        let builtin = part.other_bot().and_then(|bot| bot.builtin());
        if let Some((builtin, setting)) = builtin.zip(keys.get("against")) {
            if !builtin.plays(&part.game.rules) {
                let problem =
                    setting.problem(format!("this bot does not play {}", part.game.rules));
                return Err(problem.help(format!("it plays only {}", builtin.rules_played())));
            } else if builtin == Builtin::Perfect
                && part.measure == Measure::WinRate
                && part.full_at > 0.5
            {
                let problem =
                    setting.problem("no bot wins more than half its games against `perfect`");
                return Err(problem.help("add `full_at = 0.5`, so that all points can be earned"));
            }
        }
        Ok(part)
    }

    fn other_bot(&self, setting: &Setting) -> Result<BotSpec, Problem> {
        let bot = setting.parse(|text| {
            Ok(entrants::settle(vec![entrants::from_flag("against", text, self.dir)?])?.remove(0))
        })?;
        match &bot.source {
            BotSource::Source(path) if !bot.path(path).exists() => Err(setting
                .problem(format!("there is no file {}", bot.path(path).display()))
                .help("correct the path, which starts at the assignment's file")),
            _ => Ok(bot),
        }
    }

    /// Rejects `against` or `openings` if neither the file's measure nor `--measure` uses it.
    pub fn refuse_unused_keys(&self, events: &[GradedEvent]) -> Result<(), Problem> {
        let has_other_bot: fn(Measure) -> bool = |measure| measure.default_other_bot().is_some();
        let has_openings: fn(Measure) -> bool = |measure| measure == Measure::Score;
        for (key, defaults, is_used_by, users) in [
            ("against", self.table, has_other_bot, "`win_rate` or `agreement`"),
            ("openings", self.top, has_openings, "`score`"),
        ] {
            let mut is_default_used = false;
            let unused = |setting: &Setting| {
                let problem = setting.problem(format!("grading would ignore `{key}`"));
                Err(problem.help(format!("remove it, or use the measure {users}")))
            };
            for event in events {
                let of_file = self
                    .table
                    .clone()
                    .overlaid(&event.keys, PART_KEYS)
                    .parse("measure", measure)?;
                let of_flag = self.flags.keys.parse("measure", measure)?;
                let is_start = key == "openings" && event.game.openings == Openings::Start;
                let is_used = is_start
                    || is_used_by(of_file.unwrap_or_default())
                    || of_flag.is_some_and(is_used_by);
                match event.keys.get(key) {
                    Some(own) if !is_used => return unused(own),
                    Some(_) => {}
                    None => is_default_used |= is_used,
                }
            }
            defaults.get(key).filter(|_| !is_default_used).map_or(Ok(()), unused)?;
        }
        Ok(())
    }
}

pub fn measure(text: &str) -> Result<Measure, Problem> {
    values::keyword(text, &Vec::from_iter(Measure::VARIANTS.iter().map(|&it| (it.into(), it))))
}

fn full_at(text: &str) -> Result<f64, Problem> {
    values::fraction(text).filter(|&share| 0.0 < share && share <= 1.0).ok_or_else(|| {
        Problem::new(format!("{} is not a share above 0 and up to 1", quoted(text)))
            .help(r#"it is the value of the measure that earns all points: write 0.8 or "80%""#)
    })
}
