//! Choosing among the readings of a function, by trying each at a few small positions.

use std::collections::BTreeMap;

use anyhow::Result;
use ishitori_bot::Rng;
use ishitori_core::{Move, Value};

use crate::asking::{Fault, FaultKind, Question};
use crate::positions::Size;
use crate::variants::Variant;

const POSITIONS: usize = 12;
/// The number of random positions from which the smallest are picked.
const DRAWS: u32 = 640;

/// The smallest won positions in a random sample, each with the last move to send.
pub fn trial_questions<G: Variant>(game: &G) -> Vec<(G::Position, Option<Move>)> {
    let mut rng = Rng::new(0);
    let mut position = game.start();
    let mut found = BTreeMap::new();
    for draw in 0..DRAWS {
        // Small positions come from low numbers in Nim, and from high ones in the parity game.
        game.draw_position(&mut position, |bound| {
            let near = rng.below(bound.min(2 + draw / 2 % 16));
            match (draw % 2, rng.below(16)) {
                // Mix in uniform draws, since the biased ones alone might never hit a position.
                (_, 0) => rng.below(bound),
                (0, _) => near,
                _ => bound - 1 - near,
            }
        });
        if game.value(&position) == Value::Win {
            found.insert(Size::of(&position), position.clone());
        }
    }
    let with_last_move = |position: G::Position| {
        let last_move = game.draw_last_move(&position, 0);
        (position, last_move)
    };
    found.into_values().take(POSITIONS).map(with_last_move).collect()
}

/// How well a reading has played. The fields are compared in order, the most important first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Play {
    winning: usize,
    legal: usize,
    returned: usize,
    /// If all readings fail, one without a type error is the likeliest to show the function's bug.
    has_no_type_error: bool,
}

/// The index of the best-playing of `count` readings. The earlier wins a tie. `ask` calls the
/// function with one reading, and returns its legal move or its fault.
pub fn best_reading<G: Variant>(
    game: &G,
    count: usize,
    mut ask: impl FnMut(usize, Question<G::Position>) -> Result<Result<Move, Fault>>,
) -> Result<usize> {
    let questions = trial_questions(game);
    let mut best = (0, Play::default());
    for reading in 0..count {
        let mut play = Play { has_no_type_error: true, ..Play::default() };
        for (seed, (position, last_move)) in (0..).zip(&questions) {
            match ask(reading, Question { position, seed, last_move: *last_move })? {
                Ok(mv) => {
                    play.winning += usize::from(game.winning_moves(position).any(|it| it == mv));
                    play.legal += 1;
                    play.returned += 1;
                }
                // Each further hang would cost the time of a move, and a restart.
                Err(fault) if fault.kind.restarts() => break,
                Err(fault) if fault.kind == FaultKind::Illegal => play.returned += 1,
                Err(fault) => {
                    play.has_no_type_error &=
                        !["TypeError", "AttributeError"].iter().any(|it| fault.detail.contains(it));
                }
            }
        }
        if play > best.1 {
            best = (reading, play);
        }
        if play.winning == questions.len() {
            break;
        }
    }
    Ok(best.0)
}
