//! Habits, horizons and the causes of faults, held against plain counting and plain search.

use std::collections::HashMap;

use ishitori_analysis::asking::{Fault, FaultKind, Misreading, Question};
use ishitori_analysis::compare::{Comparison, Explanation, Summary};
use ishitori_analysis::policy::Sampling;
use ishitori_analysis::variants::Variant;
use ishitori_bot::Rng;
use ishitori_core::{Game, LastStone, Move, Nim, Parity, Position, Subtraction, TakeRule, Value};

use crate::support::{any_move, examine_with, greedy, perfect};

fn compare<G: Variant>(
    game: &G,
    mut choose: impl FnMut(&G::Position, u64) -> Result<Move, Fault>,
) -> Comparison {
    let mut closure = |question: &Question<G::Position>| choose(question.position, question.seed);
    examine_with(game, &mut closure, Sampling::DEFAULT)
}

fn summary<G: Variant>(game: &G, mut choose: impl FnMut(&G::Position, u64) -> Move) -> Summary {
    compare(game, |position, seed| Ok(choose(position, seed))).summary
}

fn habit<G: Variant>(game: &G, choose: impl FnMut(&G::Position, u64) -> Move) -> Option<String> {
    summary(game, choose).habit.map(|habit| habit.text)
}

fn nim(heaps: &[u32], last_stone: LastStone, max_take: Option<u32>) -> Nim {
    Nim::new(heaps, last_stone, max_take).unwrap()
}

fn with_takes(heaps: &[u32], last_stone: LastStone, takes: &[u32]) -> Subtraction {
    Subtraction::new(heaps, last_stone, TakeRule::one_of(takes).unwrap()).unwrap()
}

fn after<G: Variant>(game: &G, position: &G::Position, mv: Move) -> G::Position {
    let mut next = position.clone();
    game.play_unchecked(&mut next, mv);
    next
}

fn positions<G: Variant>(game: &G) -> Vec<G::Position> {
    let space = game.space().unwrap();
    let load = |rank| {
        let mut position = game.start();
        space.load(rank, &mut position);
        position
    };
    (0..space.count()).map(load).collect()
}

fn largest_heap(position: &impl Position) -> u32 {
    (0..).zip(position.heaps()).max_by_key(|(_, held)| **held).unwrap().0
}

/// A number that looks random, and depends on the position alone.
fn scramble(position: &impl Position, salt: u64) -> u64 {
    let mix = |hash: u64, &number: &u32| Rng::new(hash ^ u64::from(number)).next_u64();
    position.numbers().iter().fold(salt, mix)
}

#[test]
fn a_habit_names_the_heap_and_the_amount() {
    let game = Nim::default();
    let last = |at: &_| game.legal_moves(at).last().unwrap();
    let says = |found: Option<String>, text: &str| assert_eq!(found.as_deref(), Some(text));
    says(
        habit(&game, |at, _| Move { heap: largest_heap(at), take: 1 }),
        "It always takes one stone from the largest heap",
    );
    says(
        habit(&game, |at, _| last(at)),
        "It always takes as many stones as it may from the last heap that allows a move",
    );
    says(
        habit(&game, |at, _| {
            let heap = largest_heap(at);
            Move { heap, take: at.heaps()[heap as usize].div_ceil(2) }
        }),
        "It always takes half of the stones (rounded up) from the largest heap, or as near to that \
         as it may",
    );
    says(
        habit(&game, |at, seed| any_move(&game, at, seed)),
        "It always picks a legal move at random",
    );
    says(
        habit(&game, |at, seed| Move { take: 1, ..any_move(&game, at, seed) }),
        "It always takes one stone, and picks among such moves at random",
    );
    let sparse = with_takes(&[14, 17], LastStone::Wins, &[2, 3, 7]);
    says(
        habit(&sparse, |at, _| sparse.legal_moves(at).next().unwrap()),
        "It always takes as few stones as it may from the first heap that allows a move",
    );
    let half = Subtraction::new(&[40], LastStone::Loses, TakeRule::HALF).unwrap();
    says(habit(&half, |at, _| greedy(&half, at)), "It always takes as many stones as it may");
    let parity = Parity::default();
    says(habit(&parity, |at, _| greedy(&parity, at)), "It always takes as many stones as it may");
}

#[test]
fn a_habit_with_exceptions_counts_them_exactly_in_a_game_larger_than_its_sample() {
    let game = nim(&[9, 11, 13], LastStone::Wins, None);
    let plain = |at: &_| Move { heap: largest_heap(at), take: 1 };
    let choose = |at: &_| if scramble(at, 1) % 25 == 0 { greedy(&game, at) } else { plain(at) };
    let found = summary(&game, |at, _| choose(at)).habit.unwrap();
    let all = positions(&game);
    assert_eq!(found.text, "It nearly always takes one stone from the largest heap");
    assert_eq!(found.positions as usize, all.iter().filter(|at| choose(at).take == 1).count());
    assert_eq!(found.out_of as usize, all.len());
}

#[test]
fn no_habit_is_invented() {
    fn check<G: Variant>(game: &G) {
        assert_eq!(habit(game, |at, _| perfect(game, at)), None);
        for salt in 0..8 {
            assert_eq!(habit(game, |at, _| any_move(game, at, scramble(at, salt))), None);
        }
        // It often draws a move, but wins far more often than chance would.
        for in_ten in [2, 5, 7] {
            let found = summary(game, |at, seed| match Rng::new(seed + 1).below(10) < in_ten {
                true => any_move(game, at, seed),
                false => perfect(game, at),
            });
            assert!(found.habit.is_none(), "{in_ten} in {game:?}");
        }
    }
    check(&Nim::default());
    check(&nim(&[40], LastStone::Loses, Some(3)));
    check(&with_takes(&[9, 12], LastStone::Wins, &[1, 3, 4]));
    check(&Parity::default());
}

/// The moves that are left if the winner hurries and the loser delays.
fn length<G: Variant>(game: &G, at: &G::Position, known: &mut HashMap<G::Position, u32>) -> u32 {
    if let Some(&length) = known.get(at) {
        return length;
    }
    let is_won = game.value(at) == Value::Win;
    let next = game.legal_moves(at).map(|mv| after(game, at, mv));
    let next = Vec::from_iter(next.filter(|next| !is_won || game.value(next) == Value::Loss));
    let lengths = next.iter().map(|next| 1 + length(game, next, known));
    let found = if is_won { lengths.min() } else { lengths.max() }.unwrap_or(0);
    known.insert(at.clone(), found);
    found
}

#[test]
fn the_horizon_is_that_of_a_plain_search() {
    fn check<G: Variant>(game: &G) {
        let mut known = HashMap::new();
        let all = positions(game);
        for at in &all {
            length(game, at, &mut known);
        }
        assert!(summary(game, |at, _| perfect(game, at)).horizon.is_none());
        for depth in 0..8 {
            let choose = |at: &G::Position| match known[at] <= depth {
                true => perfect(game, at),
                false => any_move(game, at, scramble(at, depth.into())),
            };
            let won = || all.iter().filter(|at| game.value(at) == Value::Win);
            let is_mistake =
                |at: &&G::Position| game.value(&after(game, at, choose(at))) == Value::Win;
            let expected = won().filter(is_mistake).map(|at| known[at] - 1).min();
            let found = summary(game, |at, _| choose(at)).horizon;
            assert_eq!(found.map(|horizon| horizon.moves), expected, "{depth} in {game:?}");
            if let Some(horizon) = found {
                let beyond = won().filter(|at| known[at] > horizon.moves).count();
                assert_eq!(horizon.positions_beyond as usize, beyond);
            }
        }
    }
    check(&Nim::default());
    check(&nim(&[4, 2, 6], LastStone::Wins, Some(3)));
    check(&nim(&[30], LastStone::Loses, Some(3)));
    check(&with_takes(&[9, 12], LastStone::Wins, &[2, 3, 7]));
    check(&with_takes(&[6, 8], LastStone::Loses, &[1, 3, 4]));
    check(&Subtraction::new(&[5, 11], LastStone::Wins, TakeRule::HALF).unwrap());
    check(&Parity::default());
}

#[test]
fn a_shallow_search_is_told_from_a_wrong_rule() {
    let game = Nim::default();
    let mut known = HashMap::new();
    let shallow = summary(&game, |at, _| match length(&game, at, &mut known) <= 3 {
        true => perfect(&game, at),
        false => any_move(&game, at, scramble(at, 0)),
    });
    assert!(matches!(shallow.explanations()[0], Explanation::ShallowSearch(_)));
    let slip = summary(&game, |at, _| match at.heaps() {
        [2, 5, _] => greedy(&game, at),
        _ => perfect(&game, at),
    });
    assert!(matches!(slip.explanations()[0], Explanation::Finding(_)));
}

#[test]
fn findings_that_overlap_say_by_how_much() {
    let game = nim(&[6, 6, 6], LastStone::Wins, None);
    let found = summary(&game, |at, _| {
        let is_blind = at.heaps()[0] == 5 || at.heaps()[1] == 3;
        let losing =
            game.legal_moves(at).find(|&mv| game.value(&after(&game, at, mv)) == Value::Win);
        losing.filter(|_| is_blind).unwrap_or(perfect(&game, at))
    });
    let [first, second] = &found.findings[..] else { panic!("there are two findings") };
    // Of the seven positions 5-3-x, 5-3-6 is lost.
    assert_eq!((first.shared, second.shared), (0, 6));
    assert_eq!(first.mistakes + second.mistakes - second.shared, found.mistake_count);
}

#[test]
fn faults_are_counted_by_cause_however_many_there_are() {
    let game = nim(&[9, 9, 9], LastStone::Wins, None);
    let found = compare(&game, |at, _| match at.heaps() {
        [9, 9, _] => Ok(Move { heap: 0, take: 0 }),
        [0, ..] => Ok(perfect(&game, at)),
        heaps => Err(Fault::new(FaultKind::Exception, format!("it raised KeyError: {heaps:?}"))),
    });
    let groups = Vec::from_iter(found.fault_groups.iter().map(|listed| &listed.group));
    assert_eq!(Vec::from_iter(groups.iter().map(|group| group.count)), [890, 10]);
    assert!(groups[1].first.detail.as_ref().unwrap().contains("at least one stone"));
    assert!(!found.summary.faults_only_when_lost);
    assert_eq!(found.summary.horizon.unwrap().moves, 0);
}

#[test]
fn a_misreading_is_named_only_where_it_makes_sense_of_the_moves() {
    let game = Nim::default();
    let misreading = |write: &dyn Fn(&[u32], Move) -> Move| {
        summary(&game, |at, _| write(at.heaps(), perfect(&game, at))).misreading
    };
    assert_eq!(misreading(&|_, mv| Move { heap: mv.heap + 1, ..mv }), Some(Misreading::FromOne));
    assert_eq!(
        misreading(&|_, mv| Move { heap: mv.take, take: mv.heap }),
        Some(Misreading::Swapped)
    );
    assert_eq!(
        misreading(&|heaps, mv| Move { take: heaps[mv.heap as usize] - mv.take, ..mv }),
        Some(Misreading::LeaveInHeap)
    );
    assert_eq!(misreading(&|heaps, mv| Move { take: heaps[mv.heap as usize] / 2, ..mv }), None);
}
