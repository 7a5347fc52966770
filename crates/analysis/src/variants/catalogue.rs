//! The list of games that a user can select.

use ishitori_core::{Nim, Parity};

use super::choices::GameInfo;
use super::rules::{Rules, with_game};
use super::variant::Variant;

/// The default game is first. A subtraction game is selected as Nim with a different take rule.
pub const GAMES: [&GameInfo; 2] = [Nim::INFO, Parity::INFO];

pub fn info(rules: &Rules) -> &'static GameInfo {
    fn of<G: Variant>(_: &G) -> &'static GameInfo {
        G::INFO
    }
    with_game!(rules, |game| of(game))
}

/// The command-line flags that select these rules.
pub fn rule_flags(rules: &Rules) -> String {
    let flags = with_game!(rules, |game| game.flags());
    [vec![format!("--game {}", info(rules).name)], flags].concat().join(" ")
}
