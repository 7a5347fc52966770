//! The list of the games, and the way from some rules to the code for their game.

use ishitori_core::{Nim, Parity, Rules};

use super::variant::{GameInfo, Variant};

/// Runs generic code on whichever game some [`Rules`] hold.
#[macro_export]
macro_rules! with_game {
    ($rules:expr, |$game:ident| $body:expr) => {
        match $rules {
            ishitori_core::Rules::Nim($game) => $body,
            ishitori_core::Rules::Parity($game) => $body,
        }
    };
}
pub use with_game;

/// Every game, the default first.
pub const GAMES: [&GameInfo; 2] = [Nim::INFO, Parity::INFO];

pub fn info(rules: &Rules) -> &'static GameInfo {
    fn of<G: Variant>(_: &G) -> &'static GameInfo {
        G::INFO
    }
    with_game!(rules, |game| of(game))
}

/// The flags that ask for these rules.
pub fn rule_flags(rules: &Rules) -> String {
    let flags = with_game!(rules, |game| game.flags());
    [vec![format!("--game {}", info(rules).name)], flags].concat().join(" ")
}
