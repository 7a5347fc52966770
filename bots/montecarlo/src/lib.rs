//! A bot that knows no theory: it tries moves, plays each out at random, and
//! makes the one that won most often. It plays every game.
//!
//! Its one option, `playouts`, is how many games it plays out for each move
//! that it tries.

use ishitori_bot::{Bot, Move, Position, Refusal, Rng, Rules, export_bot};
use serde_json::Value;

/// With more legal moves than this, it tries a random few.
const CANDIDATES: usize = 32;

struct MonteCarlo {
    playouts: u64,
}

impl Bot for MonteCarlo {
    fn start(rules: &Rules) -> Result<MonteCarlo, Refusal> {
        let options: Value = serde_json::from_str(&rules.options).unwrap_or_default();
        match options.get("playouts").map_or(Some(20), Value::as_u64) {
            Some(playouts @ 1..) => Ok(MonteCarlo { playouts }),
            _ => Err(Refusal::Failed("playouts must be a whole number, at least 1".into())),
        }
    }

    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Move {
        let mut moves: Vec<Move> = position.legal_moves().take(CANDIDATES + 1).collect();
        if moves.len() > CANDIDATES {
            moves.fill_with(|| position.random_move(rng));
        }
        let wins = |&mv: &Move| (0..self.playouts).filter(|_| play_out(position, mv, rng)).count();
        moves.into_iter().max_by_key(wins).expect("the game is not over")
    }
}

/// Plays `first`, then random moves to the end. Tells whether `first` won.
fn play_out(from: &Position, first: Move, rng: &mut Rng) -> bool {
    let mut position = from.clone();
    position.play(first);
    let mut my_turn = false;
    loop {
        if let Some(mover_won) = position.mover_has_won() {
            return mover_won == my_turn;
        }
        position.play(position.random_move(rng));
        my_turn = !my_turn;
    }
}

export_bot!(MonteCarlo);
