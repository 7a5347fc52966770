//! A tournament file's events, and the flags that are laid over them.

use ishitori_analysis::plan::Event;
use ishitori_analysis::text::{list, quoted};
use ishitori_analysis::variants;

use super::bots::entrants;
use super::event::{self, Field, PLAY_KEYS};
use super::input::problem::{Origin, Problem};
use super::input::settings::{Setting, Settings};
use super::input::values;
use super::keys::{event_keys, tables};
use super::rules;

const MAX_EVENTS: usize = 1000;

/// An event's settings, before the flags are laid over them.
pub struct Draft {
    name: String,
    settings: Settings,
    pub origin: Origin,
}

/// The file's events, named. A file without any has one, with the default rules.
pub fn of(top: &Settings) -> Result<Vec<Draft>, Problem> {
    let found = tables(top, "event", &event_keys())?;
    if let Some((place, _)) = found.get(MAX_EVENTS) {
        return Err(place.problem(format!("this event is past the limit of {MAX_EVENTS} events")));
    }
    let mut drafts: Vec<_> =
        found.iter().map(|(place, table)| (place.origin.clone(), (*table).clone())).collect();
    if drafts.is_empty() {
        drafts.push(Default::default());
    }
    let mut wishes = Vec::new();
    for (_, settings) in &drafts {
        wishes.push((settings.get("name"), rules::game(settings)?.name));
    }
    let names = entrants::distinct_names("event", &wishes)?;
    Ok(drafts
        .into_iter()
        .zip(names)
        .map(|((origin, settings), name)| Draft { name, settings, origin })
        .collect())
}

/// Applies `--event`, which rule flags need if there are several.
pub fn select(
    mut drafts: Vec<Draft>,
    event: Option<&str>,
    flags: &Settings,
) -> Result<Vec<Draft>, Problem> {
    let names: Vec<&str> = drafts.iter().map(|draft| draft.name.as_str()).collect();
    if let Some(wanted) = event {
        let name =
            Setting::flag("--event", wanted).parse(|name| values::choice("event", name, &names))?;
        let name = name.to_owned();
        drafts.retain(|draft| draft.name == name);
    } else if let Some(flag) = flags.first_of(&rules::keys()).filter(|_| names.len() > 1) {
        let names = list(names.iter().map(|name| quoted(name)), "or");
        return Err(flag
            .problem("rule flags need a single event, and the tournament file has several")
            .help(format!(
                "pick {names} with --event; or name bots with --bot, to play without the file"
            )));
    }
    Ok(drafts)
}

/// Lays an event over the file's defaults, and the flags over both.
pub fn finish(
    draft: &Draft,
    top: &Settings,
    flags: &Settings,
    field: &Field,
) -> Result<Event, Problem> {
    let own_game = rules::game(&draft.settings)?;
    // The rules of one game say nothing about the other.
    let switched = flags.get("game").is_some() && rules::game(flags)?.name != own_game.name;
    let mut kept = if switched { [&["bots"], PLAY_KEYS].concat() } else { event_keys() };
    kept.retain(|key| !rules::keys_replaced_by(flags).contains(key));
    let settings = Settings::default()
        .overlaid(top, PLAY_KEYS)
        .overlaid(&draft.settings, &kept)
        .overlaid(flags, &event_keys());
    let mut event = event::resolve(draft.name.clone(), &settings, field)?;
    if draft.settings.get("name").is_none()
        && !event.name.starts_with(variants::info(&event.rules).name)
    {
        event.name = variants::info(&event.rules).name.into();
    }
    Ok(event)
}
