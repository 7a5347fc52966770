//! Putting a tournament together from its file and the command line.

use std::path::{Path, PathBuf};

use ishitori_engine::plan::{Bot, BotSource, Event, Plan, seeds};
use ishitori_engine::text::{list, quoted};
use ishitori_engine::tournament::Shortfall;
use ishitori_engine::variants;
use ishitori_strategies::Builtin;

use super::entrants::{self, Entrant};
use super::event::{self, Field, PLAY_KEYS};
use super::problem::Origin;
use super::{Problem, Setting, Settings, file, folder, rules, spec, values};
use crate::terminal::output;

pub const USUAL_FILE: &str = "tournament.toml";
const DEFAULT: &str = include_str!("../../default.toml");
/// Whom a lone bot meets, of those that play the rules. Records rely on this list, so a new
/// built-in does not join it.
const SPARRING_PARTNERS: [Builtin; 9] = [
    Builtin::Perfect,
    Builtin::Random,
    Builtin::Greedy,
    Builtin::Pattern,
    Builtin::PatternVerbatim,
    Builtin::PatternFixed,
    Builtin::Mod6,
    Builtin::Mod6Low,
    Builtin::Mod6Random,
];
const MAX_EVENTS: usize = 1000;

const RUN_KEYS: &[&str] = &["seed", "start_time", "memory", "max_faults", "max_processes"];

/// What `referee run` was given.
#[derive(Default)]
pub struct Request {
    pub file: Option<PathBuf>,
    pub flags: Settings,
    pub bots: Vec<String>,
    pub bot_dirs: Vec<String>,
    pub options: Vec<String>,
    pub sweeps: Vec<String>,
    /// Whether the file may serve for its rules alone.
    pub may_be_empty: bool,
    pub event: Option<String>,
}

pub struct Tournament {
    /// Every event still lists all who were entered; starting them settles who plays.
    pub plan: Plan,
    /// Whether the user chose the seed.
    pub seeded: bool,
    pub max_processes: usize,
    /// Where each event was asked for.
    origins: Vec<Origin>,
}

/// An event's settings, before the flags are laid over them.
struct Draft {
    name: String,
    settings: Settings,
    origin: Origin,
}

impl Tournament {
    pub fn load(request: &Request) -> Result<Tournament, Problem> {
        let (top, dir) = match &request.file {
            Some(path) => (file::read(path)?, path.parent().unwrap_or(Path::new(""))),
            None if !request.bots.is_empty() || !request.bot_dirs.is_empty() => {
                (Settings::default(), Path::new(""))
            }
            None if Path::new(USUAL_FILE).exists() => {
                (file::read(USUAL_FILE.as_ref())?, Path::new(""))
            }
            None => {
                output::note("there is no tournament.toml here, so this is the default tournament");
                let mut top = file::parse("the default tournament", DEFAULT.as_bytes())?;
                if request.event.is_none() && request.flags.first_of(&rules::keys()).is_some() {
                    top.0.retain(|entry| entry.key != "event");
                }
                (top, Path::new(""))
            }
        };
        Tournament::assemble(top, dir, request)
    }

    fn assemble(mut top: Settings, dir: &Path, request: &Request) -> Result<Tournament, Problem> {
        top.check_keys(&top_keys(), home)?;
        let mut entrants = Vec::new();
        for (place, table) in tables(&top, "bot", entrants::KEYS)? {
            entrants.push(entrants::from_table(place, table, dir)?);
        }
        for folder in top.get("bot_dir").map_or(&[][..], Setting::items) {
            entrants.extend(folder::scan(folder, dir)?);
        }
        let from_file = entrants.len();
        for bot in &request.bots {
            entrants.push(entrants::from_flag("--bot", bot, Path::new(""))?);
        }
        for folder in &request.bot_dirs {
            entrants.extend(folder::scan(&Setting::flag("--bot-dir", folder), Path::new(""))?);
        }
        if entrants.is_empty() && !request.may_be_empty {
            let name = request.file.as_deref().unwrap_or(USUAL_FILE.as_ref()).display();
            let lack = if top.0.is_empty() { "is empty" } else { "enters no bots" };
            return Err(Problem::new(format!("{name} {lack}")).help(r#"add a [[bot]] for each, with a line such as source = "mine.py" or builtin = "perfect"; or enter them with --bot"#));
        }
        let lone = request.file.is_none() && request.bots.len() == 1 && entrants.len() == 1;
        if lone {
            entrants.extend(sparring_partners(&entrants[0], &request.flags)?);
        }
        let own_name = |bot: &Bot| bot.sweep.as_ref().map_or(&bot.name, |sweep| &sweep.of).clone();
        let added: Vec<String> =
            entrants::settle(entrants.clone())?.drain(from_file..).map(|bot| bot.name).collect();
        let mut bots = entrants::settle_with(entrants, &request.options, &request.sweeps)?;
        super::confine(&mut bots, &top, dir, &request.flags)?;
        if lone {
            top = top.with_flags([("gauntlet", &Some(own_name(&bots[0])))]);
        }
        let field = Field { bots: &bots, added: &added };
        let drafts = select(drafts(&top)?, request)?;
        let finish = |draft| finish(draft, &top, &request.flags, &field);
        let events: Vec<Event> = drafts.iter().map(finish).collect::<Result<_, _>>()?;
        bots.retain(|bot| events.iter().any(|event| event.index_of(&bot.name).is_some()));

        let run = top.overlaid(&request.flags, RUN_KEYS);
        let seed = run.parse("seed", values::seed)?;
        let max_processes = run.parse("max_processes", |text| values::whole(text, 2..=100_000))?;
        let limits = super::limits(&run)?;
        Ok(Tournament {
            plan: Plan {
                seed: seed.unwrap_or_else(seeds::fresh),
                limits,
                bots,
                events,
                failures: Default::default(),
            },
            seeded: seed.is_some(),
            max_processes: max_processes.unwrap_or(64) as usize,
            origins: drafts.into_iter().map(|draft| draft.origin).collect(),
        })
    }

    /// A tournament file as the field of a command that plays no games. Rule flags replace its
    /// events. This also tells whether it has any then.
    pub fn load_field(
        path: &Path,
        rule_flags: &Settings,
        flags: Settings,
    ) -> Result<(Plan, bool), Problem> {
        let mut top = file::read(path)?;
        if rule_flags.first_of(&rules::keys()).is_some() {
            top.0.retain(|entry| !entry.key.eq_ignore_ascii_case("event"));
        }
        let has_events = top.get("event").is_some();
        let request =
            Request { file: Some(path.into()), flags, may_be_empty: true, ..Request::default() };
        let plan =
            Tournament::assemble(top, path.parent().unwrap_or(Path::new("")), &request)?.plan;
        Ok((plan, has_events))
    }

    /// Points an error about an event at the place that asked for the event.
    pub fn locate(&self, error: anyhow::Error) -> anyhow::Error {
        let help =
            "choose other rules with --game or another event with --event, or enter bots that play";
        match error.downcast() {
            Ok(Shortfall { event, reason }) => {
                Problem::new(reason).help(help).at(&self.origins[event]).into()
            }
            Err(other) => other,
        }
    }

    /// Checks each event, and points a problem at the place that asked for the event.
    pub fn check_events(
        &self,
        check: impl Fn(&Event) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let mut events = self.plan.events.iter().zip(&self.origins);
        events.try_for_each(|(event, origin)| check(event).map_err(|problem| problem.at(origin)))
    }
}

fn top_keys() -> Vec<&'static str> {
    [RUN_KEYS, PLAY_KEYS, &["sandbox", "allow_read", "bot_dir", "event", "bot"]].concat()
}

fn event_keys() -> Vec<&'static str> {
    [&["name", "bots"][..], &rules::keys(), PLAY_KEYS].concat()
}

/// Where a key belongs that was found elsewhere.
fn home(key: &str) -> Option<&'static str> {
    match key {
        "bots" => Some("begin each bot with [[bot]]; a list of names belongs under [[event]]"),
        "bot" | "event" => None,
        _ if top_keys().contains(&key) => {
            Some("it belongs at the top of the file, above the first [[event]] or [[bot]]")
        }
        _ if event_keys().contains(&key) => Some("it belongs under [[event]]"),
        _ if entrants::KEYS.contains(&key) => Some("it belongs under [[bot]]"),
        _ => None,
    }
}

/// The tables under `[[key]]`, with their keys checked.
fn tables<'a>(
    top: &'a Settings,
    key: &str,
    known: &[&str],
) -> Result<Vec<(&'a Setting, &'a Settings)>, Problem> {
    let Some(setting) = top.get(key) else { return Ok(Vec::new()) };
    let misshapen = || {
        let problem = setting.problem(format!("`{key}` must be a list of tables"));
        problem.help(format!("write [[{key}]], with double brackets, above each {key}"))
    };
    let checked = |place: &'a Setting| {
        let table = place.table().ok_or_else(misshapen)?;
        table.check_keys(known, home).map(|()| (place, table))
    };
    setting.list().ok_or_else(misshapen)?.iter().map(checked).collect()
}

/// The built-ins that a lone bot meets.
fn sparring_partners(lone: &Entrant, flags: &Settings) -> Result<Vec<Entrant>, Problem> {
    let rules = rules::resolve(flags)?;
    let itself = lone.bot.builtin().filter(|_| lone.named.is_none());
    let partners =
        SPARRING_PARTNERS.iter().filter(|&&other| other.plays(&rules) && Some(other) != itself);
    let bot = |builtin: &Builtin| -> Bot {
        spec::bot(BotSource::Builtin(builtin.name().into()), Path::new(""))
    };
    Ok(partners.map(|builtin| Entrant::from(bot(builtin))).collect())
}

/// The file's events, named. A file without any has one, with the default rules.
fn drafts(top: &Settings) -> Result<Vec<Draft>, Problem> {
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
fn select(mut drafts: Vec<Draft>, request: &Request) -> Result<Vec<Draft>, Problem> {
    let names: Vec<&str> = drafts.iter().map(|draft| draft.name.as_str()).collect();
    if let Some(wanted) = &request.event {
        let name =
            Setting::flag("--event", wanted).parse(|name| values::choice("event", name, &names))?;
        let name = name.to_owned();
        drafts.retain(|draft| draft.name == name);
    } else if let Some(flag) = request.flags.first_of(&rules::keys()).filter(|_| names.len() > 1) {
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
fn finish(
    draft: &Draft,
    top: &Settings,
    flags: &Settings,
    field: &Field,
) -> Result<Event, Problem> {
    let own_game = rules::game(&draft.settings)?;
    // The rules of one game say nothing about the other.
    let switched = flags.get("game").is_some() && rules::game(flags)?.name != own_game.name;
    let kept = if switched { [&["bots"], PLAY_KEYS].concat() } else { event_keys() };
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const GOOD: &[u8] = br#"seed = 357
move_time = "1.5s"
memory = "2GiB"
max_faults = 5
[[event]]
heaps = [3, 5, 7]
openings = [[1, 4, 6], "2-2-2"]
gauntlet = "a"
[[event]]
game = "parity"
stones = 27
games = 1e3
openings = "all"
bots = ["a", "b"]
[[bot]]
name = "a"
builtin = "random"
[[bot]]
command = "python3 'b.py'"
options = { x = [1.5] }
"#;

    fn load(bytes: &[u8]) -> Result<Tournament, Problem> {
        Tournament::assemble(file::parse("t.toml", bytes)?, Path::new(""), &Request::default())
    }

    #[test]
    fn games_are_rounded_up_to_whole_rounds_of_the_openings() {
        let games: Vec<u64> = load(GOOD).unwrap().plan.events.iter().map(|e| e.games).collect();
        assert_eq!(games, [1000, 3 * 2 * 237]);
    }

    proptest! {
        #![proptest_config(ishitori_testing::seeded())]

        #[test]
        fn a_damaged_file_gives_a_sound_plan_or_points_at_a_line(bytes in ishitori_testing::damaged(GOOD)) {
            match load(&bytes) {
                Ok(tournament) => prop_assert_eq!(tournament.plan.validate(), Ok(())),
                Err(problem) => prop_assert!(problem.to_string().contains("t.toml"), "{problem}"),
            }
        }
    }
}
