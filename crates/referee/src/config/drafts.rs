//! A tournament file's events, and the flags that override them.

use ishitori_analysis::plan::Event;
use ishitori_analysis::text::{list, quoted};
use ishitori_analysis::variants;

use super::bots::entrants;
use super::event::{self, Field, PLAY_KEYS};
use super::event_sweep::{self, Combination};
use super::input::problem::{Origin, Problem};
use super::input::settings::{Setting, Settings};
use super::input::values;
use super::keys::{event_keys, tables};
use super::rules;

const MAX_EVENTS: usize = 1000;

/// An event's settings, before the flags are applied.
pub struct Draft {
    name: String,
    /// The name of its `[[event]]`, which all events of a sweep share.
    pub table_name: String,
    /// Its share of the points of that `[[event]]`.
    pub share: f64,
    pub settings: Settings,
    pub origin: Origin,
}

impl Draft {
    pub fn points(&self) -> Result<Option<f64>, Problem> {
        Ok(self.settings.parse("points", values::points)?.map(|points| points * self.share))
    }

    fn is_swept(&self) -> bool {
        self.name != self.table_name
    }
}

/// The file's events, named and with their sweeps expanded. A file without any has one, with the
/// default rules.
pub fn of(top: &Settings) -> Result<Vec<Draft>, Problem> {
    let mut found = Vec::new();
    let mut events: usize = 0;
    for (place, table) in tables(top, "event", &event_keys())? {
        events = events.saturating_add(event_sweep::count(table)?);
        if events > MAX_EVENTS {
            let message = format!("this event is past the limit of {MAX_EVENTS} events");
            return Err(table.get("sweep").unwrap_or(place).problem(message));
        }
        found.push((place.origin.clone(), event_sweep::combinations(table)?));
    }
    if found.is_empty() {
        found.push((Origin::Nowhere, event_sweep::combinations(&Settings::default())?));
    }
    let mut wishes = Vec::new();
    for settings in found.iter().map(|(_, combinations)| &combinations[0].settings) {
        wishes.push((settings.get("name"), rules::game(settings)?.name));
    }
    let table_names = entrants::distinct_names("event", &wishes)?;

    let mut drafts: Vec<Draft> = Vec::new();
    for ((origin, combinations), table_name) in found.into_iter().zip(table_names) {
        let share = 1.0 / combinations.len() as f64;
        for Combination { settings, labels } in combinations {
            let name = match labels.is_empty() {
                true => table_name.clone(),
                false => format!("{table_name}[{}]", labels.join(",")),
            };
            let origin = settings.get("sweep").map_or(&origin, |sweep| &sweep.origin).clone();
            if drafts.iter().any(|draft| draft.name == name) {
                let problem = Problem::new(format!("two events are named {}", quoted(&name)));
                return Err(problem.help("give each value of a sweep once").at(&origin));
            }
            drafts.push(Draft { name, table_name: table_name.clone(), share, settings, origin });
        }
    }
    Ok(drafts)
}

/// Keeps the events that `--event` selects. Rule flags are an error unless one event remains, and
/// it has no sweep.
pub fn select(
    mut drafts: Vec<Draft>,
    event: Option<&str>,
    flags: &Settings,
) -> Result<Vec<Draft>, Problem> {
    if let Some(wanted) = event {
        let mut names = Vec::from_iter(drafts.iter().flat_map(|it| [&*it.table_name, &*it.name]));
        names.dedup();
        let name =
            Setting::flag("--event", wanted).parse(|name| values::choice("event", name, &names))?;
        let name = name.to_owned();
        drafts.retain(|draft| draft.name == name || draft.table_name == name);
    }
    let Some(flag) = flags.first_of(&rules::keys()) else { return Ok(drafts) };
    if drafts.iter().all(Draft::is_swept) {
        let problem = flag.problem("rule flags cannot change an event that has a sweep");
        Err(problem.help("change its rules in the tournament file"))
    } else if drafts.len() > 1 {
        let plain = drafts.iter().filter(|draft| !draft.is_swept());
        let names = list(plain.map(|draft| quoted(&draft.name)), "or");
        Err(flag
            .problem("rule flags need a single event, and the tournament file has several")
            .help(format!(
                "pick {names} with --event; or name bots with --bot, to play without the file"
            )))
    } else {
        Ok(drafts)
    }
}

/// Builds the event. Its keys override the file's defaults, and the flags override both.
pub fn finish(
    draft: &Draft,
    top: &Settings,
    flags: &Settings,
    field: &Field,
) -> Result<Event, Problem> {
    let own_game = rules::game(&draft.settings)?;
    // If `--game` switches to another game, the event's rules no longer apply.
    let switched = flags.get("game").is_some() && rules::game(flags)?.name != own_game.name;
    let mut kept = if switched { [&["bots"], PLAY_KEYS].concat() } else { event_keys() };
    kept.retain(|key| !rules::keys_replaced_by(flags).contains(key));
    let settings = Settings::default()
        .overlaid(top, PLAY_KEYS)
        .overlaid(&draft.settings, &kept)
        .overlaid(flags, &event_keys());
    let resolved = event::resolve(draft.name.clone(), &settings, field);
    if draft.is_swept() {
        let context = format!("in the event {}", quoted(&draft.name));
        return resolved.map_err(|problem| problem.within(&context, &draft.origin));
    }
    let mut event = resolved?;
    if draft.settings.get("name").is_none()
        && !event.name.starts_with(variants::info(&event.rules).name)
    {
        event.name = variants::info(&event.rules).name.into();
    }
    Ok(event)
}
