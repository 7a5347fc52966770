//! The games that a user can select, and the dispatch from their rules to generic code.

use ishitori_core::{Nim, Parity, Rules};

use super::choices::GameInfo;
use super::variant::Variant;

/// Runs generic code on whichever game some [`Rules`] hold.
#[macro_export]
macro_rules! with_game {
    ($rules:expr, |$game:ident| $body:expr) => {
        match $rules {
            $crate::variants::Rules::Nim($game) => $body,
            $crate::variants::Rules::Subtraction($game) => $body,
            $crate::variants::Rules::Parity($game) => $body,
        }
    };
}
pub use with_game;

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
