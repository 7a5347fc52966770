//! A bot that is a plain closure is examined without any process.

use ishitori_analysis::asking::{Fault, Question};
use ishitori_analysis::compare::Comparison;
use ishitori_analysis::policy::{Method, Sampling};
use ishitori_analysis::variants::Variant;
use ishitori_core::{Move, Nim, Parity};

use crate::support::{examine_with, greedy};

fn examine<G: Variant>(game: &G, choose: impl Fn(&G::Position) -> Move) -> Comparison {
    let mut closure = |question: &Question<G::Position>| Ok::<_, Fault>(choose(question.position));
    examine_with(game, &mut closure, Sampling::DEFAULT)
}

#[test]
fn a_greedy_closure_is_wrong_at_111_positions_of_nim() {
    let game = Nim::default();
    let comparison = examine(&game, |position| greedy(&game, position));
    let summary = &comparison.summary;
    assert_eq!(summary.method, Method::Sampled);
    assert_eq!(summary.positions, 188);
    assert_eq!(summary.winnable, 167);
    assert_eq!(summary.mistake_count, 111);
    assert_eq!(summary.fault_count, 0);
    assert_eq!(comparison.mistakes.iter().len(), 111);
    assert!(comparison.refutation.is_some());
}

#[test]
fn a_greedy_closure_is_wrong_at_107_positions_of_the_parity_game() {
    let game = Parity::default();
    let summary = examine(&game, |position| greedy(&game, position)).summary;
    assert_eq!(summary.positions, 237);
    assert_eq!(summary.winnable, 180);
    assert_eq!(summary.mistake_count, 107);
}

#[test]
fn a_closure_that_plays_mod6_wins_every_game_as_first_player() {
    let comparison = examine(&Parity::default(), |position| {
        let left = position.stones();
        let take = match position.theirs() % 2 {
            0 => (left - 1) % 6,
            _ => ((left + 1) % 6).min(left),
        };
        Move { heap: 0, take: take.clamp(1, 4) }
    });
    assert!(comparison.summary.is_flawless());
    assert_eq!(comparison.summary.worst_case.unwrap()[0].value, 1.0);
    assert!(comparison.refutation.is_none());
}
