//! Dispatch from rules chosen at run time to code that is generic over the game.

pub use ishitori_core::Rules;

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
