//! The games and limits of a command that plays no tournament, from its flags and perhaps a
//! tournament file.

use std::path::{Path, PathBuf};

use ishitori_analysis::plan::{Bot, GameSettings, Limits};
use ishitori_analysis::variants::{self, PositionData};
use ishitori_engine::players::languages::cargo;

use super::bots::entrants::DraftBot;
use super::input::file;
use super::input::problem::Problem;
use super::input::settings::{Setting, Settings};
use super::limits;
use super::rules;
use super::tournament::Tournament;

/// What the flags say.
pub struct GameChoice {
    pub rules: Settings,
    pub limits: Settings,
}

impl GameChoice {
    /// The settings for each game that the rule flags leave open.
    pub fn games(&self) -> Result<Vec<GameSettings>, Problem> {
        let candidates = rules::candidates(&self.rules)?;
        let (move_time_ms, limits) =
            (limits::move_time_ms(&self.limits)?, limits::limits(&self.limits)?);
        Ok(candidates
            .into_iter()
            .map(|rules| GameSettings { rules, move_time_ms, limits })
            .collect())
    }

    /// The one game of a position, and the position.
    pub fn game_at(&self, position: &Setting) -> Result<(GameSettings, PositionData), Problem> {
        let mut game = game_of(self.games()?, position);
        // A position that the usual start cannot reach brings a start of its own.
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
    pub fn confine(&self, bots: &mut [Bot]) -> Result<(), Problem> {
        let sandbox = self.sandbox(None)?;
        bots.iter_mut().for_each(|bot| bot.sandbox.clone_from(&sandbox));
        Ok(())
    }

    /// If the flags or a tournament file ask for the sandbox: what bots may read beside their own
    /// files.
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

/// Of some games, the one that a position is meant for. Its numbers suit no other.
pub fn game_of(mut games: Vec<GameSettings>, position: &Setting) -> GameSettings {
    let owner = rules::shorthand(position).map(|(game, _)| game.name);
    let is_meant = |game: &GameSettings| Some(variants::info(&game.rules).name) == owner;
    games.swap_remove(games.iter().position(is_meant).unwrap_or(0))
}

/// Of the parts of an assignment, the first in which a position can occur.
pub fn part_of(mut parts: Vec<GameSettings>, position: &Setting) -> GameSettings {
    let occurs = |part: &GameSettings| rules::unfinished(&part.rules, position).is_ok();
    if parts.iter().any(occurs) {
        parts.retain(occurs);
    }
    game_of(parts, position)
}

/// Whether an argument that may be a bot is a tournament file instead.
pub fn is_tournament_file(text: &str) -> bool {
    let path = Path::new(text);
    let is_toml = path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("toml"));
    is_toml && !path.ends_with(cargo::MANIFEST) && (path.exists() || !text.contains(' '))
}
