//! Scores against a plain scorer, and how well the intervals of sampled figures cover the truth.

use std::collections::HashMap;

use ishitori_analysis::asking::{Fault, Question};
use ishitori_analysis::policy::{Method, Randomness, Sampling};
use ishitori_analysis::stats::Estimate;
use ishitori_analysis::variants::Variant;
use ishitori_bot::Rng;
use ishitori_core::{Game, Holding, LastStone, Move, Nim, NimPosition, Parity, Position, Value};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Function, any_move, examine_with, perfect};

/// A bot's moves at a position after a last move. All are as likely.
type Answers<'a, P> = &'a dyn Fn(&P, Option<Move>) -> Vec<Move>;

fn after<G: Game>(game: &G, position: &G::Position, mv: Move) -> Option<G::Position> {
    let mut next = position.clone();
    game.try_play(&mut next, mv).ok().map(|()| next)
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// `perfect` where it cannot win, as the manual describes it.
fn waiting_moves<G: Game>(game: &G, position: &G::Position) -> Vec<Move> {
    let all = Vec::from_iter(game.legal_moves(position));
    let has_one_heap = all.iter().all(|mv| mv.heap == all[0].heap);
    all.into_iter().filter(|mv| has_one_heap || mv.take == game.smallest_take()).collect()
}

/// The probability that the bot, which is to move, beats `perfect`, by going through every game.
fn wins<G: Game>(game: &G, bot: Answers<G::Position>, at: &G::Position, last: Option<Move>) -> f64 {
    if game.is_over(at) || game.value(at) == Value::Loss {
        return f64::from(game.value(at) == Value::Win);
    }
    let outcome = |mv| after(game, at, mv).map_or(0.0, |next| wins_waiting(game, bot, &next));
    mean(bot(at, last).into_iter().map(outcome))
}

fn wins_waiting<G: Game>(game: &G, bot: Answers<G::Position>, at: &G::Position) -> f64 {
    if game.is_over(at) || game.value(at) == Value::Win {
        return f64::from(game.value(at) == Value::Loss);
    }
    let outcome = |mv| wins(game, bot, &after(game, at, mv).unwrap(), Some(mv));
    mean(waiting_moves(game, at).into_iter().map(outcome))
}

/// The two halves of a bot's score.
fn plain_halves<G: Game>(game: &G, bot: Answers<G::Position>) -> (f64, f64) {
    let start = game.start();
    let mut last_moves = HashMap::from([(start.clone(), vec![None])]);
    let mut open = vec![start.clone()];
    while let Some(at) = open.pop() {
        for mv in game.legal_moves(&at) {
            let next = after(game, &at, mv).unwrap();
            let known = last_moves.entry(next.clone()).or_default();
            open.extend(known.is_empty().then_some(next));
            known.push(Some(mv));
        }
    }
    last_moves.retain(|at, _| !game.is_over(at) && game.value(at) == Value::Win);
    let accuracy_of = |bot: Answers<G::Position>| {
        mean(last_moves.iter().map(|(at, last_moves)| {
            let is_right = |mv| f64::from(game.winning_moves(at).any(|good| good == mv));
            mean(last_moves.iter().map(|&last| mean(bot(at, last).into_iter().map(is_right))))
        }))
    };
    let accuracy = accuracy_of(bot);
    let random = accuracy_of(&|at, _| game.legal_moves(at).collect());
    let games = match game.value(&start) {
        Value::Win => wins(game, bot, &start, None),
        Value::Loss => wins_waiting(game, bot, &start),
    };
    (games, if random == 1.0 { accuracy } else { ((accuracy - random) / (1.0 - random)).max(0.0) })
}

/// A deterministic bot that is perfect but for slips, of which some are illegal.
fn table_move<G: Variant>(game: &G, key: u64, at: &G::Position, last: Option<Move>) -> Move {
    let words =
        at.numbers().iter().copied().chain(last.into_iter().flat_map(|mv| [mv.heap, mv.take]));
    let mut rng =
        words.fold(Rng::new(key), |mut rng, word| Rng::new(rng.next_u64() ^ u64::from(word)));
    match rng.below(4 + (key % 60) as u32) {
        0 => any_move(game, at, rng.next_u64()),
        1 if key.is_multiple_of(3) => Move { heap: 0, take: 0 },
        _ => perfect(game, at),
    }
}

fn assert_scored_as_plainly<G: Variant>(game: &G, key: u64, reads_last_move: bool) {
    let mut bot = Function::new(game, |turn| {
        let last = reads_last_move.then(|| turn.last_move()).flatten();
        Ok(table_move(game, key, turn.position(), last))
    });
    let found = examine_with(game, &mut bot, Sampling::DEFAULT).summary.score;
    let (games, moves) = plain_halves(game, &|at, last| {
        vec![table_move(game, key, at, last.filter(|_| reads_last_move))]
    });
    assert!((found.games.unwrap().value - games).abs() < 1e-12, "{:?} for {games}", found.games);
    assert!((found.moves.value - moves).abs() < 1e-12, "{:?} for {moves}", found.moves);
    assert_eq!(found.score().interval, None);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 80, ..ishitori_testing::seeded() })]

    #[test]
    fn scores_in_nim_are_those_of_a_plain_scorer(
        first in 4..8_u32,
        others in prop::collection::vec(1..5_u32, 0..3),
        last_stone in select(&[LastStone::Loses, LastStone::Wins][..]),
        max_take in prop::option::of(1..5_u32),
        key: u64,
        reads_last_move: bool,
    ) {
        let game = Nim::new(&[others, vec![first]].concat(), last_stone, max_take).unwrap();
        assert_scored_as_plainly(&game, key, reads_last_move);
    }

    #[test]
    fn scores_in_the_parity_game_are_those_of_a_plain_scorer(
        half in 2..9_u32,
        max_take in 2..6_u32,
        winner in select(&[Holding::Even, Holding::Odd][..]),
        key: u64,
        reads_last_move: bool,
    ) {
        assert_scored_as_plainly(&Parity::new(2 * half + 1, max_take, winner).unwrap(), key, reads_last_move);
    }
}

fn covers(estimate: Estimate, truth: f64) -> bool {
    let interval = estimate.interval.expect("a sampled figure has an interval");
    (interval.low - 1e-12..=interval.high + 1e-12).contains(&truth)
}

/// How a test's bot gets its randomness.
#[derive(Clone, Copy, Debug)]
enum Source {
    /// From the seed, which its host sees.
    Shown,
    /// From the seed, unseen, as a program does.
    Hidden,
    /// From a generator of its own.
    Unseeded,
}

/// Samples a bot with 100 seeds. It is perfect, but for one answer in `one_in` where it `slips`.
/// Returns how often the intervals of the score and of its games hold the truth, and how often the
/// score is within 4 points of that.
fn hits(source: Source, one_in: usize, slips: fn(&NimPosition) -> bool) -> [usize; 3] {
    let game = Nim::new(&[2, 3, 5], LastStone::Loses, None).unwrap();
    let answers = |at: &NimPosition, _| {
        let mut moves = Vec::from_iter(game.legal_moves(at).filter(|_| slips(at)));
        moves.resize((one_in * moves.len()).max(1), perfect(&game, at));
        moves
    };
    let pick = |at: &NimPosition, seed| {
        let moves = answers(at, None);
        moves[Rng::new(seed).below(moves.len() as u32) as usize]
    };
    let (games, moves) = plain_halves(&game, &answers);
    let truth = (games + moves) / 2.0;
    let mut hits = [0; 3];
    for seed in 0..100 {
        let sampling = Sampling { seed, ..Sampling::DEFAULT };
        let mut own = Rng::new(seed);
        let mut shown = Function::new(&game, |turn| {
            let at = turn.position();
            Ok(pick(at, if slips(at) { turn.seed() } else { 0 }))
        });
        let mut hidden = |question: &Question<NimPosition>| {
            let seed =
                if matches!(source, Source::Hidden) { question.seed } else { own.next_u64() };
            Ok::<_, Fault>(pick(question.position, seed))
        };
        let summary = match source {
            Source::Shown => examine_with(&game, &mut shown, sampling).summary,
            Source::Hidden | Source::Unseeded => examine_with(&game, &mut hidden, sampling).summary,
        };
        hits[0] += usize::from(covers(summary.score.score(), truth));
        hits[1] += usize::from(covers(summary.against[0].by_seat()[0], games));
        hits[2] += usize::from((summary.score.score().value - truth).abs() <= 0.04);
    }
    hits
}

#[test]
fn intervals_hold_the_truth_and_scores_come_near_it() {
    let at_start: fn(&NimPosition) -> bool = |at| at.heaps() == [2, 3, 5];
    for source in [Source::Shown, Source::Hidden, Source::Unseeded] {
        for (one_in, slips) in [(1, at_start), (2, at_start), (6, at_start), (4, |_| true)] {
            let hits = hits(source, one_in, slips);
            assert!(hits.iter().all(|&count| count >= 90), "{source:?}, 1 in {one_in}: {hits:?}");
        }
    }
}

#[test]
fn a_bot_that_draws_once_in_each_process_gets_a_wide_interval() {
    let game = Nim::default();
    let mut covered = 0;
    for seed in 0..20 {
        let mut bot = Function::new(&game, |turn| {
            // The first two processes differ, so the bot is seen to be unsteady.
            let is_awake = turn.process == 0
                || turn.process > 1 && Rng::new(100 * seed + turn.process).below(2) == 0;
            Ok(if is_awake {
                perfect(&game, turn.position())
            } else {
                any_move(&game, turn.position(), 0)
            })
        });
        let summary = examine_with(&game, &mut bot, Sampling::DEFAULT).summary;
        assert_eq!(
            (summary.chance, summary.against[0].method),
            (Randomness::Unseeded, Method::Played)
        );
        covered += usize::from(covers(summary.score.games.unwrap(), 0.5));
    }
    assert!(covered >= 16, "{covered}");
}
