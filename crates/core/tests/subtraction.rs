//! The known answers for the textbook's subtraction games, and the rules that are refused.

use ishitori_core::{
    Game, IllegalMove, LastStone, MAX_STONES, Move, Period, RulesError, Subtraction, TakeRule,
    Value,
};

fn one_of(takes: &[u32]) -> TakeRule {
    TakeRule::one_of(takes).unwrap()
}

fn largest_heap(rule: TakeRule, last_stone: LastStone) -> Subtraction {
    Subtraction::new(&[MAX_STONES], last_stone, rule).unwrap()
}

#[test]
fn a_single_heap_loses_at_the_known_sizes() {
    type Loses = fn(u32) -> bool;
    let games: [(TakeRule, LastStone, Loses); 4] = [
        (one_of(&[1, 3, 4]), LastStone::Wins, |size| [0, 2].contains(&(size % 7))),
        (one_of(&[1, 3, 4]), LastStone::Loses, |size| [1, 3].contains(&(size % 7))),
        (one_of(&[2, 3]), LastStone::Wins, |size| size % 5 < 2),
        (TakeRule::HALF, LastStone::Loses, |size| (size + 1).is_power_of_two()),
    ];
    for (rule, last_stone, loses) in games {
        let game = largest_heap(rule, last_stone);
        for size in (1..3000).chain([524_286, 524_287, MAX_STONES - 1, MAX_STONES]) {
            let position = game.position(&[size]).unwrap();
            assert_eq!(game.value(&position) == Value::Loss, loses(size), "{game} at {size}");
            let leaves_a_loss = game.winning_moves(&position).map(|mv| loses(size - mv.take));
            assert_eq!(leaves_a_loss.min(), (!loses(size)).then_some(true), "{game} at {size}");
        }
    }
}

#[test]
fn the_values_of_one_three_or_four_repeat_after_seven() {
    let game = largest_heap(one_of(&[4, 3, 1, 3]), LastStone::Wins);
    let values: Vec<u32> = (0..14).flat_map(|size| game.grundy(size)).collect();
    assert_eq!(values, [0, 1, 0, 1, 2, 3, 2].repeat(2));
    assert_eq!(game.grundy_period(), Some(Period { start: 0, length: 7 }));
    assert_eq!(largest_heap(one_of(&[1, 3, 4]), LastStone::Loses).grundy(5), None);
}

#[test]
fn where_the_last_stone_wins_size_is_no_obstacle() {
    let mut heaps = [MAX_STONES; 64];
    heaps[0] = 654_321;
    for rule in [TakeRule::HALF, one_of(&[1, 3, 4]), one_of(&[2, 7, 900])] {
        let game = Subtraction::new(&heaps, LastStone::Wins, rule).unwrap();
        let moves: Vec<Move> = game.winning_moves(&game.start()).collect();
        assert_eq!(moves.is_empty(), game.value(&game.start()) == Value::Loss);
        for mv in moves {
            let mut position = game.start();
            game.try_play(&mut position, mv).unwrap();
            assert_eq!(game.value(&position), Value::Loss);
        }
    }
}

#[test]
fn bad_rules_are_refused() {
    assert_eq!(TakeRule::one_of(&[]), Err(RulesError::TakeCount(0)));
    assert_eq!(TakeRule::one_of(&[2, 0]), Err(RulesError::TakeSize(0)));
    assert_eq!(TakeRule::one_of(&Vec::from_iter(2..103)), Err(RulesError::TakeCount(101)));
    let refusal = |heaps: &[u32], last_stone, rule| Subtraction::new(heaps, last_stone, rule).err();
    assert_eq!(refusal(&[9], LastStone::Loses, one_of(&[2, 3])), Some(RulesError::NoTakeOfOne));
    assert_eq!(
        refusal(&[1, 1], LastStone::Wins, one_of(&[2, 3])),
        Some(RulesError::NoFirstMove { smallest: 2 })
    );
    assert_eq!(refusal(&[9999, 999], LastStone::Loses, TakeRule::HALF), None);
    assert_eq!(
        refusal(&[9999, 1000], LastStone::Loses, TakeRule::HALF),
        Some(RulesError::TooLargeToSearch)
    );
}

#[test]
fn an_illegal_move_is_told_why() {
    let why = |rule, heaps: &[u32], take| {
        let game = Subtraction::new(heaps, LastStone::Loses, rule).unwrap();
        game.check(&game.start(), Move { heap: 0, take }).err()
    };
    assert_eq!(why(one_of(&[1, 3, 4]), &[9], 2), Some(IllegalMove::NotAnAllowedTake));
    assert_eq!(why(one_of(&[1, 3, 4]), &[3], 3), Some(IllegalMove::LeavesNoStone));
    assert_eq!(why(one_of(&[1, 3, 4]), &[3], 4), Some(IllegalMove::TooFewStones { held: 3 }));
    assert_eq!(why(TakeRule::HALF, &[9], 5), Some(IllegalMove::OverHalf { held: 9 }));
    assert_eq!(why(TakeRule::HALF, &[1, 1], 1), None);
}
