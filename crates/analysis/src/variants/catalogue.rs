//! The list of the games that can be asked for.

use ishitori_core::{Nim, Parity};

use super::choices::GameInfo;
use super::rules::{AnyRules, with_game};
use super::variant::Variant;

/// The default is first. A subtraction game is asked for as Nim, with other takes.
pub const GAMES: [&GameInfo; 2] = [Nim::INFO, Parity::INFO];

pub fn info(rules: &AnyRules) -> &'static GameInfo {
    fn of<G: Variant>(_: &G) -> &'static GameInfo {
        G::INFO
    }
    with_game!(rules, |game| of(game))
}

/// The flags that ask for these rules.
pub fn rule_flags(rules: &AnyRules) -> String {
    let flags = with_game!(rules, |game| game.flags());
    [vec![format!("--game {}", info(rules).name)], flags].concat().join(" ")
}
