//! A bot that is a plain closure is examined without any process.

use ishitori_analysis::asking::{Fault, Question, Subject};
use ishitori_analysis::compare::{CompareSettings, Comparison, Examiner};
use ishitori_analysis::plan::{DEFAULT_MOVE_TIME_MS, GameSettings, Limits};
use ishitori_analysis::policy::{Method, Sampling};
use ishitori_analysis::progress::Unobserved;
use ishitori_analysis::variants::Variant;
use ishitori_core::{Move, Nim, Parity};

fn examine<G: Variant>(game: &G, choose: impl Fn(&G::Position) -> Move) -> Comparison {
    let game_settings = GameSettings {
        rules: game.rules(),
        move_time_ms: DEFAULT_MOVE_TIME_MS,
        limits: Limits::DEFAULT,
    };
    let settings = CompareSettings {
        games: vec![game_settings.clone()],
        sampling: Sampling::DEFAULT,
        positions: None,
        against: Vec::new(),
        baseline: None,
        most_listed: usize::MAX,
        with_map: false,
    };
    let mut closure = |question: &Question<G::Position>| Ok::<_, Fault>(choose(question.position));
    let bot = Subject { name: "closure", builtin: None, respondent: &mut closure };
    let examiner = Examiner::new(game, &game_settings, &settings);
    examiner.examine(bot, None, |_| Ok(&[]), &Unobserved).unwrap()
}

/// The largest legal take, from the first heap that allows it.
fn greedy<G: Variant>(game: &G, position: &G::Position) -> Move {
    game.legal_moves(position).min_by_key(|mv| (std::cmp::Reverse(mv.take), mv.heap)).unwrap()
}

#[test]
fn a_greedy_closure_errs_at_111_positions_of_nim() {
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
fn a_greedy_closure_errs_at_107_positions_of_the_parity_game() {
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
    assert_eq!(comparison.summary.worst_case.unwrap().first, 1.0);
    assert!(comparison.refutation.is_none());
}
