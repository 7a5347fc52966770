//! The published answers, the known counts, and the limits.

use ishitori_core::{Game, Holding, IllegalMove, LastStone, Move, Nim, Parity, RulesError, Value};

/// Unfinished positions, those won for the player to move, and complete games.
fn census<G: Game>(game: &G) -> (usize, usize, u64) {
    let space = game.space().unwrap();
    let mut games = vec![1_u64; space.slots()];
    let (mut position, mut won) = (game.start(), 0);
    for rank in 0..space.count() {
        space.load(rank, &mut position);
        won += usize::from(game.value(&position) == Value::Win);
        let after = |mv| {
            let mut next = position.clone();
            game.try_play(&mut next, mv).unwrap();
            games[space.slot(&next).unwrap()]
        };
        games[space.slot(&position).unwrap()] = game.legal_moves(&position).map(after).sum();
    }
    (space.count(), won, games[space.slot(&game.start()).unwrap()])
}

fn takes(game: &Parity, left: u32, holding: Holding) -> Vec<u32> {
    game.winning_takes(left, holding).collect()
}

#[test]
fn counts() {
    assert_eq!(census(&Nim::default()), (188, 167, 12_713_826));
    assert_eq!(census(&Parity::default()), (237, 180, 28_074_040));
    assert_eq!(census(&Nim::new(&[9, 9, 9], LastStone::Loses, None).unwrap()).1, 923);
}

#[test]
fn winning_takes_of_the_parity_game() {
    let game = Parity::default();
    assert_eq!(takes(&game, 27, Holding::Even), [2]);
    assert_eq!(takes(&game, 5, Holding::Even), [4]);
    assert_eq!(takes(&game, 8, Holding::Even), [2, 3]);
    assert_eq!(takes(&game, 8, Holding::Odd), [1]);
    for left in [7, 13, 19] {
        assert_eq!(takes(&game, left, Holding::Odd), [1, 2]);
    }
}

#[test]
fn which_holding_wins() {
    for (max_take, row) in [(4, "o***eeo***eeo***eeo***eeo**"), (5, "o****oe****eo****oe****eo**")]
    {
        let game = Parity::new(27, max_take, Holding::Even).unwrap();
        let mark = |left| match [Holding::Even, Holding::Odd].map(|h| takes(&game, left, h).len()) {
            [0, _] => 'o',
            [_, 0] => 'e',
            _ => '*',
        };
        assert_eq!((1..=27).map(mark).collect::<String>(), row);
    }
}

#[test]
fn lost_starts() {
    for stones in (1..200).step_by(2) {
        let lost = |game: Parity| game.value(&game.start()) == Value::Loss;
        assert_eq!(lost(Parity::new(stones, 4, Holding::Even).unwrap()), stones % 6 == 1);
        assert_eq!(lost(Parity::new(stones, 3, Holding::Odd).unwrap()), stones % 8 == 5);
    }
    let dudeney = Parity::new(15, 3, Holding::Odd).unwrap();
    assert_eq!(takes(&dudeney, 15, Holding::Even), [2]);
}

#[test]
fn bad_rules_are_refused() {
    let nim = |heaps: &[u32], max_take| Nim::new(heaps, LastStone::Loses, max_take).unwrap_err();
    assert_eq!(nim(&[], None), RulesError::HeapCount(0));
    assert_eq!(nim(&[1; 65], None), RulesError::HeapCount(65));
    assert_eq!(nim(&[1_000_001], None), RulesError::HeapSize(1_000_001));
    assert_eq!(nim(&[3], Some(0)), RulesError::MaxTake(0));
    assert_eq!(nim(&[0, 1], None), RulesError::TooFewStones { needed: 2 });
    assert_eq!(Parity::new(28, 4, Holding::Even), Err(RulesError::EvenTotal(28)));
}

#[test]
fn illegal_moves_say_why() {
    let game = Nim::new(&[0, 5], LastStone::Loses, Some(3)).unwrap();
    let why = |at: &[u32], heap, take| {
        game.check(&game.position(at).unwrap(), Move { heap, take }).unwrap_err()
    };
    assert_eq!(why(&[0, 5], 2, 1), IllegalMove::NoSuchHeap);
    assert_eq!(why(&[0, 5], 1, 0), IllegalMove::TakesNothing);
    assert_eq!(why(&[0, 5], 0, 1), IllegalMove::TooFewStones { held: 0 });
    assert_eq!(why(&[0, 5], 1, 4), IllegalMove::OverLimit { max_take: 3 });
    assert_eq!(why(&[0, 2], 1, 2), IllegalMove::LeavesNoStone);
    assert_eq!(why(&[0, 1], 1, 1), IllegalMove::GameOver);
}

#[test]
fn the_largest_games_are_solved_but_have_no_space() {
    let mut heaps = [1_000_000; 64];
    heaps[63] -= 1;
    let game = Nim::new(&heaps, LastStone::Loses, None).unwrap();
    assert_eq!(game.winning_moves(&game.start()).count(), 63);
    assert_eq!(
        game.legal_ranges(&game.start()).map(|takes| takes.count()).sum::<u32>(),
        63_999_999
    );
    assert!(game.space().is_err());
    assert!(Parity::new(999_999, 1_000_000, Holding::Even).unwrap().space().is_err());
}
