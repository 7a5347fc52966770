//! From settings to rules and positions.

use ishitori_core::{Game, Holding, LastStone, Nim, Parity, PositionError, Rules, RulesError};

use super::problem::Origin;
use super::{Problem, Setting, Settings, values};
use crate::notation::{join, with_game};

pub(super) const KEYS: &[&str] = &["game", "heaps", "last_stone", "max_take", "stones", "winner"];
const NIM_KEYS: &[&str] = &["heaps", "last_stone"];
const PARITY_KEYS: &[&str] = &["stones", "winner"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Nim,
    Parity,
}

/// The game that the settings name, or else the one whose keys they use.
pub(super) fn kind(settings: &Settings) -> Result<Option<Kind>, Problem> {
    let known = [("nim", Kind::Nim), ("parity", Kind::Parity)];
    Ok(settings
        .parse("game", |text| values::keyword(text, &known))?
        .or(settings.first_of(NIM_KEYS).map(|_| Kind::Nim))
        .or(settings.first_of(PARITY_KEYS).map(|_| Kind::Parity)))
}

/// The rules that the settings ask for; by default, Nim 3-5-7.
pub fn resolve(settings: &Settings) -> Result<Rules, Problem> {
    build(settings, kind(settings)?.unwrap_or(Kind::Nim), None)
}

/// The rules asked for or, if the settings leave the game open, those of each game.
pub fn candidates(settings: &Settings) -> Result<Vec<Rules>, Problem> {
    let mut found = vec![resolve(settings)?];
    if kind(settings)?.is_none() {
        found.extend(build(settings, Kind::Parity, None));
    }
    Ok(found)
}

/// Like [`resolve`], but unless the settings give a start, it is one that `position`
/// can come from.
pub fn around(settings: &Settings, position: &Setting) -> Result<Rules, Problem> {
    build(settings, kind(settings)?.unwrap_or(Kind::Nim), Some(position))
}

fn build(settings: &Settings, kind: Kind, around: Option<&Setting>) -> Result<Rules, Problem> {
    let (start_key, foreign, owner) = match kind {
        Kind::Nim => ("heaps", PARITY_KEYS, "parity"),
        Kind::Parity => ("stones", NIM_KEYS, "nim"),
    };
    if let Some(setting) = settings.first_of(foreign) {
        let problem = setting.problem(format!("this setting belongs to the game `{owner}`"));
        return Err(problem.help(format!("remove it, or set the game to `{owner}`")));
    }
    let max_take = settings.parse("max_take", values::max_take)?;
    let start = settings.get(start_key);
    let implied = around.filter(|_| start.is_none()).map(numbers).transpose()?;
    let rules = match kind {
        Kind::Nim => {
            let known = [("loses", LastStone::Loses), ("wins", LastStone::Wins)];
            let last_stone = settings.parse("last_stone", |text| values::keyword(text, &known))?;
            let heaps = match (start, implied) {
                (Some(start), _) => numbers(start)?,
                // A finished position is no start, but a larger one leads to it.
                (None, Some(heaps)) if heaps.iter().map(|&n| u64::from(n)).sum::<u64>() < 2 => {
                    vec![2; heaps.len()]
                }
                (None, heaps) => heaps.unwrap_or(Nim::default().heaps().to_vec()),
            };
            Nim::new(&heaps, last_stone.unwrap_or(LastStone::Loses), max_take.flatten())
                .map(Rules::Nim)
        }
        Kind::Parity => {
            let known = [("even", Holding::Even), ("odd", Holding::Odd)];
            let winner = settings.parse("winner", |text| values::keyword(text, &known))?;
            let total =
                implied.filter(|numbers| numbers.len() == 3).map(|numbers| numbers.iter().sum());
            let default = Parity::default();
            let stones =
                settings.parse("stones", values::stones)?.or(total).unwrap_or(default.stones());
            let max_take = max_take.unwrap_or(default.max_take()).unwrap_or(stones.max(1));
            Parity::new(stones, max_take, winner.unwrap_or(default.winner())).map(Rules::Parity)
        }
    };
    rules.map_err(|error| {
        let origin = start.or(around).map_or(&Origin::Nowhere, |setting| &setting.origin);
        let problem = Problem::new(&error).at(origin);
        match error {
            RulesError::EvenTotal(total) => {
                problem.help(format!("make the total odd, such as {}", total.max(2) - 1))
            }
            _ => problem,
        }
    })
}

/// Numbers of stones, from `[3, 5, 7]`, `"3-5-7"` or a position as JSON has it.
fn numbers(setting: &Setting) -> Result<Vec<u32>, Problem> {
    if let Some(table) = setting.table() {
        let keys: &[&str] = match table.get("heaps") {
            Some(_) => &["heaps"],
            None => &["stones", "mine", "theirs"],
        };
        table.check_keys(keys, |_| None)?;
        let parts = keys.iter().filter_map(|key| table.get(key)).map(numbers);
        return parts.collect::<Result<Vec<_>, _>>().map(|parts| parts.concat());
    }
    match setting.list() {
        Some(items) => items.iter().map(|item| item.parse(values::stones)).collect(),
        None => setting.parse(values::numbers),
    }
}

/// A position of a game, which may be a finished one.
pub fn position<G: Game>(game: &G, setting: &Setting) -> Result<G::Position, Problem> {
    let numbers = numbers(setting)?;
    game.position(&numbers).map_err(|error| {
        let help = match (&error, game.rules()) {
            (_, Rules::Parity(_)) => {
                "write STONES,MINE,THEIRS, as the player to move sees them".into()
            }
            (PositionError::Grown { .. }, _) => {
                format!("start from larger heaps, such as {}", join(&numbers, ","))
            }
            _ => "give every heap, like 1,4,6; in a file, a list of them is [[1, 4, 6]]".into(),
        };
        setting.problem(error).help(help)
    })
}

/// A position in which there is a move to make.
pub fn unfinished<G: Game>(game: &G, setting: &Setting) -> Result<G::Position, Problem> {
    let position = position(game, setting)?;
    if game.is_over(&position) {
        return Err(setting.problem("the game is already over in this position"));
    }
    Ok(position)
}

/// How many positions the rules have, for work that visits them all.
pub fn count_positions(rules: &Rules) -> Result<usize, Problem> {
    with_game!(rules, |game| game.space().map(|space| space.count())).map_err(|error| {
        Problem::new(error)
            .help("choose a smaller game, or sample it with `referee run --openings random`")
    })
}
