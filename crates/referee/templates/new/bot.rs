//! A bot for the Ishitori referee. It plays every game.

use ishitori_bot::{Bot, Move, Position, Refusal, Rng, Rules, export_bot};

struct MyBot;

impl Bot for MyBot {
    /// Called once. Keep what you need of the rules, or skip them with `Refusal::Declined`.
    fn start(_rules: &Rules) -> Result<MyBot, Refusal> {
        Ok(MyBot)
    }

    /// EDIT THIS. `position` has `heaps()`, `mine()`, `theirs()` and `legal_moves()`;
    /// clone it and `play` a move to look ahead. Draw random numbers from `rng`.
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Move {
        position.random_move(rng)
    }
}

export_bot!(MyBot);
