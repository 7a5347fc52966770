//! From settings to rules and positions.

use ishitori_analysis::text::join;
use ishitori_analysis::variants::{
    BadRules, GAMES, GameInfo, PositionData, RuleChoices, Rules, Shorthand, Variant, with_game,
};
use ishitori_core::{Game, PositionError, TooManyPositions};

use super::input::problem::{Origin, Problem};
use super::input::settings::{Setting, Settings};
use super::input::values;

pub(super) fn keys() -> Vec<&'static str> {
    ["game", "max_take"].into_iter().chain(GAMES.iter().flat_map(|game| own_keys(game))).collect()
}

fn own_keys(game: &GameInfo) -> Vec<&'static str> {
    [&[game.start_key, game.goal_key], game.other_keys].concat()
}

/// The file keys that `flags` override as a group: `--max-take` or `--takes` replaces both
/// `max_take` and `takes`.
pub(super) fn keys_replaced_by(flags: &Settings) -> &'static [&'static str] {
    const TAKE_KEYS: &[&str] = &["max_take", "takes"];
    if flags.first_of(TAKE_KEYS).is_some() { TAKE_KEYS } else { &[] }
}

/// The game that the settings name, or else the one whose keys they use.
fn chosen_game(settings: &Settings) -> Result<Option<&'static GameInfo>, Problem> {
    let named = settings.parse("game", |text| {
        let is_alias =
            |game: &&GameInfo| game.alias.is_some_and(|alias| alias.eq_ignore_ascii_case(text));
        let by_name = || values::keyword(text, &GAMES.map(|game| (game.name, game)));
        GAMES.into_iter().find(is_alias).map_or_else(by_name, Ok)
    })?;
    Ok(named.or(GAMES.into_iter().find(|game| settings.first_of(&own_keys(game)).is_some())))
}

/// The game that the settings ask for, or else the default one.
pub(super) fn game(settings: &Settings) -> Result<&'static GameInfo, Problem> {
    Ok(chosen_game(settings)?.unwrap_or(GAMES[0]))
}

/// The rules that the settings ask for.
pub fn resolve(settings: &Settings) -> Result<Rules, Problem> {
    build(settings, game(settings)?, None)
}

/// The rules asked for or, if the settings leave the game open, those of each game.
pub fn candidates(settings: &Settings) -> Result<Vec<Rules>, Problem> {
    let mut found = vec![resolve(settings)?];
    if chosen_game(settings)?.is_none() {
        found.extend(GAMES[1..].iter().flat_map(|game| build(settings, game, None)));
    }
    Ok(found)
}

/// Like [`resolve`], but unless the settings give a start, it is one that `position`
/// can come from.
pub fn around(settings: &Settings, position: &Setting) -> Result<Rules, Problem> {
    let implied = shorthand(position).map(|(game, _)| game);
    build(settings, chosen_game(settings)?.or(implied).unwrap_or(GAMES[0]), Some(position))
}

fn build(settings: &Settings, game: &GameInfo, around: Option<&Setting>) -> Result<Rules, Problem> {
    for owner in GAMES.into_iter().filter(|other| other.name != game.name) {
        if let Some(setting) = settings.first_of(&own_keys(owner)) {
            let problem =
                setting.problem(format!("this setting belongs to the game `{}`", owner.name));
            return Err(problem.help(format!("remove it, or set the game to `{}`", owner.name)));
        }
    }
    let start = settings.get(game.start_key);
    let read_start = |start: &Setting| match game.names_heaps {
        true => numbers(start),
        false => start.parse(values::stones).map(|stones| vec![stones]),
    };
    let goals = game.goals.map(|goal| (goal, goal));
    let rules = (game.build)(RuleChoices {
        max_take: settings.parse("max_take", values::max_take)?,
        takes: settings.get("takes").map(takes).transpose()?,
        reaching: around
            .filter(|_| start.is_none())
            .map(|position| position_numbers(position, None))
            .transpose()?,
        goal: settings.parse(game.goal_key, |text| values::keyword(text, &goals))?,
        start: start.map(read_start).transpose()?,
    });
    rules.map_err(|BadRules { key, cause, fix }| {
        let culprit = key.and_then(|key| settings.get(key)).or(start).or(around);
        let problem = Problem::new(cause).at(culprit.map_or(&Origin::Nowhere, |it| &it.origin));
        fix.into_iter().fold(problem, Problem::help)
    })
}

/// A set of takes, from `[1, 3, 4]` or `"1,3,4"`.
fn takes(setting: &Setting) -> Result<Vec<u32>, Problem> {
    let items: Result<Vec<_>, _> =
        setting.items().iter().map(|it| it.parse(values::takes)).collect();
    items.map(|items| items.concat())
}

/// Numbers of stones, from `[3, 5, 7]`, `"3-5-7"` or a position as JSON has it.
fn numbers(setting: &Setting) -> Result<Vec<u32>, Problem> {
    if let Some(table) = setting.table() {
        let mut all = GAMES.into_iter().map(|game| game.position_keys);
        let keys =
            all.find(|keys| table.first_of(keys).is_some()).unwrap_or(GAMES[0].position_keys);
        table.check_keys(keys, |_| None)?;
        let parts = keys.iter().filter_map(|key| table.get(key)).map(numbers);
        return parts.collect::<Result<Vec<_>, _>>().map(|parts| parts.concat());
    }
    match setting.list() {
        Some(items) => items.iter().map(|item| item.parse(values::stones)).collect(),
        None => setting.parse(values::numbers),
    }
}

/// Parses a position in a game's shorthand, such as `8,even`, and returns that game too.
pub fn shorthand(position: &Setting) -> Option<(&'static GameInfo, Shorthand)> {
    GAMES.into_iter().find_map(|game| Some((game, (game.shorthand)(position.text().ok()?)?)))
}

/// Parses a position into numbers. `total` is the game's total number of stones, if it is known.
fn position_numbers(position: &Setting, total: Option<u32>) -> Result<Vec<u32>, Problem> {
    shorthand(position).map_or_else(|| numbers(position), |(_, short)| Ok((short.numbers)(total)))
}

/// A position of a game, which may be a finished one.
pub fn position<G: Variant>(game: &G, setting: &Setting) -> Result<G::Position, Problem> {
    let numbers = position_numbers(setting, Some(game.stones_in_all() as u32))?;
    if let Some((owner, _)) = shorthand(setting).filter(|(owner, _)| owner.name != G::INFO.name) {
        return Err(setting
            .problem(format!("this is a position of the game `{}`", owner.name))
            .help(format!("set the game to `{}`", owner.name)));
    }
    game.position(&numbers).map_err(|error| {
        let help = match error {
            PositionError::Grown { .. } => {
                format!("start from larger heaps, such as --heaps {}", join(&numbers, ","))
            }
            _ => G::INFO.position_help.into(),
        };
        setting.problem(error).help(help)
    })
}

/// A position in which there is a move to make.
pub fn unfinished(rules: &Rules, setting: &Setting) -> Result<PositionData, Problem> {
    with_game!(rules, |game| match position(game, setting)? {
        over if game.is_over(&over) =>
            Err(setting.problem("the game is already over in this position")),
        position => Ok(PositionData::of(&position)),
    })
}

/// How many positions the rules have, for work that visits them all.
pub fn count_positions(rules: &Rules) -> Result<usize, Problem> {
    with_game!(rules, |game| game.space().map(|space| space.count())).map_err(too_many_positions)
}

pub fn too_many_positions(error: TooManyPositions) -> Problem {
    Problem::new(error)
        .help("choose a smaller game, or sample it with `referee run --openings random`")
}
