//! From an event's settings to a checked event.

use std::collections::BTreeSet;

use ishitori_analysis::plan::{BotSpec, Event, Openings};
use ishitori_analysis::variants::{Rules, with_game};
use ishitori_core::Game;

use super::input::problem::Problem;
use super::input::settings::{Setting, Settings};
use super::input::values;
use super::limits;
use super::rules;

/// The keys that an event may set, and that the top of the file may set for all events.
pub const PLAY_KEYS: &[&str] = &["games", "move_time", "openings", "gauntlet"];

/// The bots that events can choose from.
pub struct Field<'a> {
    pub bots: &'a [BotSpec],
    /// The names of the bots from the command line, which join even an event that lists its bots.
    pub added: &'a [String],
}

impl Field<'_> {
    /// The names of the wanted bots, and the base names of those that come from a sweep.
    fn names(&self, is_wanted: impl Fn(&BotSpec) -> bool) -> Vec<&str> {
        let names = self
            .bots
            .iter()
            .filter(|bot| is_wanted(bot))
            .flat_map(|bot| bot.sweep.iter().map(|sweep| &*sweep.of).chain([&*bot.name]));
        Vec::from_iter(BTreeSet::from_iter(names))
    }

    /// The names of the bots that `name` refers to: one bot, or all variants of a swept bot.
    fn called(&self, name: &str) -> Vec<String> {
        let is_meant = |bot: &&BotSpec| {
            bot.name == name || bot.sweep.as_ref().is_some_and(|sweep| sweep.of == name)
        };
        self.bots.iter().filter(is_meant).map(|bot| bot.name.clone()).collect()
    }
}

pub fn resolve(name: String, settings: &Settings, field: &Field) -> Result<Event, Problem> {
    let rules = rules::resolve(settings)?;
    let (openings, count) = match settings.get("openings") {
        Some(setting) => openings(setting, &rules)?,
        None => (Openings::Start, 1),
    };
    let games = settings.parse("games", values::games)?.unwrap_or(1000);
    let bots: BTreeSet<String> = match settings.get("bots") {
        None => field.bots.iter().map(|bot| bot.name.clone()).collect(),
        Some(listed) => {
            let known = field.names(|_| true);
            let find = |name: &Setting| name.parse(|name| values::choice("bot", name, &known));
            let added = field.added.iter().map(|name| Ok(name.as_str()));
            let names: Vec<&str> =
                listed.items().iter().map(find).chain(added).collect::<Result<_, _>>()?;
            names.into_iter().flat_map(|name| field.called(name)).collect()
        }
    };
    let entrants = field.names(|bot| bots.contains(&bot.name));
    let gauntlet = settings.parse("gauntlet", |name| values::choice("entrant", name, &entrants))?;
    let mut runners = gauntlet
        .filter(|name| !bots.contains(*name))
        .map(|name| field.called(name))
        .unwrap_or_default();
    runners.sort();
    Ok(Event {
        name,
        rules,
        openings,
        games: games.next_multiple_of(2 * count as u64),
        move_time_ms: limits::move_time_ms(settings)?,
        bots: bots.into_iter().collect(),
        runners,
        gauntlet: gauntlet.map(String::from),
        skipped: Vec::new(),
    })
}

/// The openings, and how many rounds it takes to play each once.
pub(super) fn openings(setting: &Setting, rules: &Rules) -> Result<(Openings, usize), Problem> {
    let Some(items) = setting.list() else {
        let known =
            [("start", Openings::Start), ("all", Openings::All), ("random", Openings::Random)];
        return match setting.parse(|text| values::keyword(text, &known))? {
            Openings::All => {
                let count = rules::count_positions(rules).map_err(|p| p.at(&setting.origin))?;
                Ok((Openings::All, count))
            }
            openings => Ok((openings, 1)),
        };
    };
    if items.is_empty() {
        return Err(setting
            .problem("the list of openings is empty")
            .help("add a position, or remove it"));
    }
    let position = |item| rules::unfinished(rules, item);
    Ok((Openings::List(items.iter().map(position).collect::<Result<_, _>>()?), items.len()))
}

/// Refuses an event that `--exact` cannot compute, before any bot is started.
pub fn check_computable(event: &Event) -> Result<(), Problem> {
    rules::count_positions(&event.rules)?;
    let Openings::List(list) = &event.openings else { return Ok(()) };
    let unreached = with_game!(&event.rules, |game| {
        let space = game.space().map_err(Problem::new)?;
        list.iter()
            .find(|data| game.position(&data.numbers()).is_ok_and(|at| space.slot(&at).is_none()))
    });
    unreached.map_or(Ok(()), |opening| {
        Err(Problem::new(format!("no game from the start reaches the opening {opening}")).help(
            "--exact covers the positions that can be reached; choose one, or leave --exact out",
        ))
    })
}
