//! The games and limits of a command that plays no tournament, from its flags and perhaps a
//! tournament file.

use std::path::{Path, PathBuf};

use ishitori_analysis::plan::{BotSpec, GameSettings, Limits};
use ishitori_analysis::variants::{self, PositionData};
use ishitori_runner::languages::cargo;

use super::bots::entrants::DraftBot;
use super::input::file;
use super::input::problem::Problem;
use super::input::settings::{Setting, Settings};
use super::tournament::Tournament;
use super::{event, keys, limits, rules};

/// The rule flags and the limit flags of a command.
pub struct GameChoice {
    pub rules: Settings,
    pub limits: Settings,
}

impl GameChoice {
    /// The settings for the game that the rule flags select, or for every game if they select none.
    pub fn games(&self) -> Result<Vec<GameSettings>, Problem> {
        let candidates = rules::candidates(&self.rules)?;
        let (move_time_ms, limits) =
            (limits::move_time_ms(&self.limits)?, limits::limits(&self.limits)?);
        Ok(candidates
            .into_iter()
            .map(|rules| GameSettings { move_time_ms, limits, ..GameSettings::new(rules) })
            .collect())
    }

    /// Parses a position, and picks the game that it belongs to.
    pub fn game_at(&self, position: &Setting) -> Result<(GameSettings, PositionData), Problem> {
        let mut games = self.games()?;
        let mut game = games.swap_remove(game_of(&games, position));
        // If the position is unreachable from the default start, derive a start from the position.
        let data = rules::unfinished(&game.rules, position).or_else(|_| {
            game.rules = rules::around(&self.rules, position)?;
            rules::unfinished(&game.rules, position)
        })?;
        Ok((game, data))
    }

    /// A tournament file's bots, and the games of its events. Flags win over both.
    pub fn with_file(&self, path: &Path) -> Result<(Vec<DraftBot>, Vec<GameSettings>), Problem> {
        let (plan, has_events) = Tournament::load_field(path, &self.rules, self.limits.clone())?;
        let of_event = |event| GameSettings::of(event, plan.limits);
        let with_its_limits =
            |game: GameSettings| GameSettings { rules: game.rules, ..of_event(&plan.events[0]) };
        let mut games: Vec<GameSettings> = match has_events {
            true => plan.events.iter().map(of_event).collect(),
            false => self.games()?.into_iter().map(with_its_limits).collect(),
        };
        games.dedup_by(|a, b| a.rules == b.rules);
        Ok((plan.bots.into_iter().map(DraftBot::named).collect(), games))
    }

    /// Whether neither a flag nor a tournament file has set a game's `max_faults`.
    pub fn leaves_max_faults(&self, game: &GameSettings) -> bool {
        self.limits.get("max_faults").is_none()
            && game.limits.max_faults == Limits::DEFAULT.max_faults
    }

    /// Puts bots in the sandbox, if the flags ask for it.
    pub fn confine(&self, bots: &mut [BotSpec]) -> Result<(), Problem> {
        let sandbox = self.sandbox(None)?;
        bots.iter_mut().for_each(|bot| bot.sandbox.clone_from(&sandbox));
        Ok(())
    }

    /// The paths that bots may read besides their own files, or `None` if neither the flags nor the
    /// tournament file ask for the sandbox.
    pub fn sandbox(&self, file: Option<&Path>) -> Result<Option<Vec<PathBuf>>, Problem> {
        sandbox_of(file, &self.limits)
    }

    /// What bots may read in the sandbox, whether or not that was asked for.
    pub fn sandbox_anyway(&self, file: Option<&Path>) -> Result<Option<Vec<PathBuf>>, Problem> {
        sandbox_of(file, &self.limits.clone().with_flags([("sandbox", &Some("true".into()))]))
    }
}

fn sandbox_of(file: Option<&Path>, flags: &Settings) -> Result<Option<Vec<PathBuf>>, Problem> {
    let top = file.map(file::read).transpose()?.unwrap_or_default();
    limits::sandbox(&top, file.and_then(Path::parent).unwrap_or("".as_ref()), flags)
}

/// The index of the game whose shorthand the position is written in, or else 0.
pub fn game_of(games: &[GameSettings], position: &Setting) -> usize {
    games.iter().position(|game| is_written_for(game, position)).unwrap_or(0)
}

/// The index of the first part of an assignment in which a position can occur.
pub fn part_of(parts: &[GameSettings], position: &Setting) -> usize {
    let occurs = |part: &GameSettings| rules::unfinished(&part.rules, position).is_ok();
    let meant = parts.iter().position(|part| occurs(part) && is_written_for(part, position));
    meant.or(parts.iter().position(occurs)).unwrap_or(game_of(parts, position))
}

fn is_written_for(game: &GameSettings, position: &Setting) -> bool {
    rules::shorthand(position)
        .is_some_and(|(owner, _)| owner.name == variants::info(&game.rules).name)
}

/// Whether an argument that may be a bot is a tournament file instead.
pub fn is_tournament_file(text: &str) -> bool {
    let path = Path::new(text);
    let is_toml = path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("toml"));
    is_toml && !path.ends_with(cargo::MANIFEST) && (path.exists() || !text.contains(' '))
}

/// Sets the openings on each game that they are valid for, and drops the other games. Fails if no
/// game is left.
pub fn with_openings(
    games: Vec<GameSettings>,
    openings: &Setting,
) -> Result<Vec<GameSettings>, Problem> {
    let open = |game: GameSettings| {
        Ok(GameSettings { openings: event::openings(openings, &game.rules)?.0, ..game })
    };
    let (fitting, others): (Vec<_>, Vec<_>) = games.into_iter().map(open).partition(Result::is_ok);
    if fitting.is_empty() { others } else { fitting }.into_iter().collect()
}

/// Whether a tournament file sets `openings` anywhere.
pub fn states_openings(path: &Path) -> Result<bool, Problem> {
    let top = file::read(path)?;
    let events = keys::tables(&top, "event", &keys::event_keys())?;
    Ok(events.iter().map(|(_, event)| *event).chain([&top]).any(|it| it.get("openings").is_some()))
}
