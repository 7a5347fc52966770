//! Putting a tournament together from its file and the command line.

use std::path::{Path, PathBuf};

use ishitori_analysis::plan::{BotSource, BotSpec, Event, Plan, Scoring, Tiebreak};
use ishitori_strategies::Builtin;
use ishitori_tournament::games::Shortfall;

use super::bots::entering::EntryFlags;
use super::bots::entrants::{self, DraftBot};
use super::bots::folder::{self, ScanSettings};
use super::bots::shared_entry;
use super::bots::spec;
use super::event::Field;
use super::input::problem::{Origin, Problem};
use super::input::settings::{Setting, Settings};
use super::input::{file, values};
use super::keys::{self, RUN_KEYS, tables};
use super::values::fresh_seed;
use super::{drafts, limits, rules};
use crate::terminal::output;

pub const USUAL_FILE: &str = "tournament.toml";
const DEFAULT: &str = include_str!("../../default.toml");
/// The opponents of a bot that is entered alone, where they play the rules. Saved records rely on
/// this list, so do not add new built-ins to it.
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

/// What `referee run` was given.
#[derive(Default)]
pub struct Request {
    pub file: Option<PathBuf>,
    pub flags: Settings,
    pub bots: Vec<String>,
    pub bot_dirs: Vec<String>,
    pub entering: EntryFlags,
    pub options: Vec<String>,
    pub sweeps: Vec<String>,
    /// Whether the file may have no bots, because it may be read only for its rules.
    pub may_be_empty: bool,
    pub event: Option<String>,
}

pub struct Tournament {
    /// Each event still lists all its entrants. Who plays is decided when the bots are started.
    pub plan: Plan,
    /// Whether the user chose the seed.
    pub seeded: bool,
    pub max_processes: usize,
    /// Where each event was defined, for error messages.
    origins: Vec<Origin>,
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
        keys::check_top(&top)?;
        let mut entrants = Vec::new();
        for (place, table) in tables(&top, "bot", entrants::KEYS)? {
            entrants.push(entrants::from_table(place, table, dir)?);
        }
        let sandbox = limits::sandbox(&top, dir, &request.flags)?;
        let adapter = top.parse("adapter", |text| spec::adapter(text, dir))?;
        if let (Some(setting), None) = (top.get("adapter"), top.get("bot_dir")) {
            return Err(setting
                .problem("an `adapter` at the top of the file is for the bots of `bot_dir`")
                .help("move it under its [[bot]]"));
        }
        let assignment = keys::assignment(&top)?.map(|table| (table, dir));
        let shared = shared_entry::read(assignment.as_slice(), &Default::default())?;
        let expected = ScanSettings {
            sandbox: sandbox.as_deref(),
            adapter: adapter.as_deref(),
            shared: &shared,
        };
        for folder in top.get("bot_dir").map_or(&[][..], Setting::items) {
            entrants.extend(folder::scan(folder, dir, expected)?);
        }
        let from_file = entrants.len();
        for bot in &request.bots {
            entrants.push(entrants::from_flag("--bot", bot, Path::new(""))?);
        }
        let adapter = request.entering.shared_adapter()?;
        let expected = ScanSettings { adapter: adapter.as_deref(), ..expected };
        for folder in &request.bot_dirs {
            entrants.extend(folder::scan(
                &Setting::flag("--bot-dir", folder),
                Path::new(""),
                expected,
            )?);
        }
        // The flags are for the bots of the command line or, if it enters none, for the file's.
        let first_meant = if entrants.len() > from_file { from_file } else { 0 };
        request.entering.apply(&mut entrants[first_meant..])?;

        if entrants.is_empty() && !request.may_be_empty {
            let name = request.file.as_deref().unwrap_or(USUAL_FILE.as_ref()).display();
            let lack = if top.0.is_empty() { "is empty" } else { "enters no bots" };
            return Err(Problem::new(format!("{name} {lack}")).help(
                "add a [[bot]] for each, with a line such as source = \"mine.py\" or \
                 builtin = \"perfect\"; or enter them with --bot",
            ));
        }
        let lone = request.file.is_none() && request.bots.len() == 1 && entrants.len() == 1;
        if lone {
            entrants.extend(sparring_partners(&entrants[0], &request.flags)?);
        }
        let own_name =
            |bot: &BotSpec| bot.sweep.as_ref().map_or(&bot.name, |sweep| &sweep.of).clone();
        let names =
            Vec::from_iter(entrants::settle(entrants.clone())?.into_iter().map(|bot| bot.name));
        let house_names = names.iter().zip(&entrants).filter(|(_, it)| it.is_house_bot);
        let house_names = Vec::from_iter(house_names.map(|(name, _)| name.clone()));
        let mut bots = entrants::settle_with(entrants, &request.options, &request.sweeps)?;
        bots.iter_mut().for_each(|bot| bot.sandbox.clone_from(&sandbox));
        // The callers of `load_field` apply the assignment themselves, after their own flags.
        if !request.may_be_empty {
            bots.iter_mut().for_each(|bot| *bot = shared.applied_to(bot));
        }
        if lone {
            top = top.with_flags([("gauntlet", &Some(own_name(&bots[0])))]);
        }
        let field = Field { bots: &bots, added: &names[from_file..] };
        let drafts = drafts::of(&top)?;
        let has_points = drafts.iter().any(|draft| draft.settings.get("points").is_some());
        let drafts = drafts::select(drafts, request.event.as_deref(), &request.flags)?;
        let own_call = drafts.iter().find_map(|draft| draft.settings.first_of(shared_entry::KEYS));
        if let Some(setting) = own_call.filter(|_| !request.may_be_empty) {
            return Err(setting
                .problem("a tournament enters each bot in the same way in all its events")
                .help("move this key to [assignment] or to a [[bot]]; `referee grade` follows it where it is"));
        }
        let finish = |draft| drafts::finish(draft, &top, &request.flags, &field);
        let events: Vec<Event> = drafts.iter().map(finish).collect::<Result<_, _>>()?;
        bots.retain(|bot| events.iter().any(|event| event.index_of(&bot.name).is_some()));

        let run = top.overlaid(&request.flags, RUN_KEYS);
        let seed = run.parse("seed", values::seed)?;
        let max_processes = run.parse("max_processes", |text| values::whole(text, 2..=100_000))?;
        let limits = limits::limits(&run)?;
        let house_bots = bots.iter().filter(|bot| house_names.contains(&own_name(bot)));
        let mut scoring = Scoring {
            points: Default::default(),
            house_bots: house_bots.map(|bot| bot.name.clone()).collect(),
            tiebreak: tiebreak(&run, has_points)?,
        };
        for (event, draft) in events.iter().zip(&drafts) {
            scoring.points.extend(draft.points()?.map(|points| (event.name.clone(), points)));
        }
        Ok(Tournament {
            plan: Plan {
                scoring,
                ..Plan::new(seed.unwrap_or_else(fresh_seed), limits, bots, events)
            },
            seeded: seed.is_some(),
            max_processes: max_processes.unwrap_or(64) as usize,
            origins: drafts.into_iter().map(|draft| draft.origin).collect(),
        })
    }

    /// Loads a tournament file's bots and rules for a command other than `run`. Rule flags replace
    /// the file's events. The `bool` tells whether the file's own events are used.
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

    /// Attaches the location of an event's definition to an error about that event.
    pub fn locate(&self, error: anyhow::Error) -> anyhow::Error {
        let help =
            "enter another bot, or choose other rules with --game or another event with --event";
        match error.downcast() {
            Ok(Shortfall { event, reason }) => {
                Problem::new(reason).help(help).at(&self.origins[event]).into()
            }
            Err(other) => other,
        }
    }

    /// Checks each event, and attaches the location of the event's definition to any problem.
    pub fn check_events(
        &self,
        check: impl Fn(&Event) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let mut events = self.plan.events.iter().zip(&self.origins);
        events.try_for_each(|(event, origin)| check(event).map_err(|problem| problem.at(origin)))
    }
}

fn tiebreak(run: &Settings, has_points: bool) -> Result<Option<Tiebreak>, Problem> {
    let known = [("time", Some(Tiebreak::Time)), ("none", None)];
    let read = |text: &str| match values::keyword(text, &known)? {
        Some(_) if !has_points => {
            Err(Problem::new("a tie-break orders the overall table, and no event has `points`")
                .help("add a line such as `points = 10` to each [[event]]"))
        }
        tiebreak => Ok(tiebreak),
    };
    Ok(run.parse("tiebreak", read)?.flatten())
}

/// The built-in opponents for a bot that is entered alone.
fn sparring_partners(lone: &DraftBot, flags: &Settings) -> Result<Vec<DraftBot>, Problem> {
    let rules = rules::resolve(flags)?;
    let itself = lone.bot.builtin().filter(|_| lone.named.is_none());
    let partners =
        SPARRING_PARTNERS.iter().filter(|&&other| other.plays(&rules) && Some(other) != itself);
    let bot = |builtin: &Builtin| -> BotSpec {
        spec::bot(BotSource::Builtin(builtin.name().into()), Path::new(""))
    };
    Ok(partners.map(|builtin| DraftBot::from(bot(builtin))).collect())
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
