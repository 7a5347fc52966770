//! Finding out whether a program can play a game that it may never have heard of.
//!
//! A program that was written for Nim and the parity game may say that it is ready without reading
//! which game is played. Its crashes are then no forfeits: it does not play these rules.

use anyhow::Result;
use ishitori_analysis::asking::{FaultKind, Question, Refusal, Stop};
use ishitori_analysis::variants::Variant;
use ishitori_bot::Rng;

/// With fewer, a program that crashes only at some positions would more often pass for an old one.
const TRIALS: u64 = 4;

/// The refusal to make for a program, if it crashes at the start and at some other positions.
pub fn try_new_game<G: Variant>(
    game: &G,
    mut ask: impl FnMut(Question<G::Position>) -> Result<(), Stop>,
) -> Result<Option<Refusal>> {
    let mut position = game.start();
    let mut rng = Rng::new(0);
    let mut refusal = None;
    for seed in 0..TRIALS {
        let Err(stop) = ask(Question { position: &position, seed, last_move: None }) else {
            return Ok(None);
        };
        let fault = stop.into_fault()?;
        if !matches!(fault.kind, FaultKind::Crash | FaultKind::Garbled) {
            return Ok(None);
        }
        refusal.get_or_insert_with(|| Refusal {
            reason: fault.gist(&format!(
                "it said that it was ready, but could answer no request of this game: {}",
                fault.detail
            )),
            hint: Some(
                r#"read "game" in the first line: play it, or answer {"ready":false}"#.into(),
            ),
            student_hint: None,
        });
        game.draw_position(&mut position, |bound| rng.below(bound));
    }
    Ok(refusal)
}
