//! Checking a recorded game by playing it again.

use anyhow::{Context, Result, anyhow, ensure};
use ishitori_analysis::games::{GameLog, Score};
use ishitori_analysis::plan::{Event, OpeningBook};
use ishitori_analysis::variants::{Variant, with_game};

/// Replays a recorded game of one event to check it, and fills in its score. The record itself
/// stores only the score's `forfeit`.
pub type Verifier = Box<dyn FnMut(&mut GameLog) -> Result<()>>;

pub fn for_event(event: &Event, seed: u64) -> Verifier {
    with_game!(&event.rules, |game| for_game(game, event, seed))
}

fn for_game<G: Variant>(game: &G, event: &Event, seed: u64) -> Verifier {
    let openings = OpeningBook::new(game, event, seed);
    let mut position = game.start();
    let game = game.clone();
    Box::new(move |log| {
        let openings =
            openings.as_ref().map_err(|error| anyhow!("the plan's openings: {error}"))?;
        openings.set_up(log.number / 2, &mut position);
        verify(&game, &mut position, log)
    })
}

fn verify<G: Variant>(game: &G, position: &mut G::Position, log: &mut GameLog) -> Result<()> {
    ensure!(
        log.opening.is(position),
        "its opening is {}, where the plan has {position}",
        log.opening
    );
    let mut score = Score { forfeit: log.score.forfeit, ..Score::default() };
    for &mv in &log.moves {
        score
            .play(game, position, mv)
            .map_err(|why| anyhow!("move {} is illegal: {why}", score.plies + 1))?;
        score.hash_move(mv);
    }
    ensure!(
        score.forfeit.is_none() || !game.is_over(position),
        "the game was over before its forfeit"
    );
    let winner = score.winner(game, position).context("the moves stop before the game is over")?;
    ensure!(winner == log.winner, "the moves give another winner");
    log.score = score;
    Ok(())
}
