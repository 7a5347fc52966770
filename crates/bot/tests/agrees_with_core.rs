//! This crate stands alone, so its rules are held against the referee's.

use ishitori_bot::{Goal, Rng, Rules};
use ishitori_core::{
    Game, Holding, LastStone, Move, Nim, Parity, Position, Subtraction, TakeRule, Value,
};

fn plain(game: &impl Game, goal: Goal) -> Rules {
    Rules::new(goal, game.start().heaps(), game.max_take())
}

fn play_side_by_side<G: Game>(game: &G, rules: Rules) {
    let convert = |mv: ishitori_bot::Move| Move { heap: mv.heap, take: mv.take };
    let mut rng = Rng::new(357);
    for _ in 0..200 {
        let (mut ours, mut theirs) = (rules.start(), game.start());
        while !game.is_over(&theirs) {
            assert_eq!(ours.mover_has_won(), None);
            assert!(game.legal_moves(&theirs).eq(ours.legal_moves().map(convert)));
            let mv = ours.random_move(&mut rng);
            ours.play(mv);
            game.try_play(&mut theirs, convert(mv)).unwrap();
            assert_eq!(ours.heaps(), theirs.heaps());
            assert_eq!([ours.mine(), ours.theirs()], theirs.holdings().unwrap_or_default());
        }
        assert_eq!(ours.mover_has_won(), Some(game.value(&theirs) == Value::Win));
    }
}

#[test]
fn every_goal_is_played_alike() {
    for (last_stone, goal) in
        [(LastStone::Loses, Goal::LastLoses), (LastStone::Wins, Goal::LastWins)]
    {
        for max_take in [None, Some(2)] {
            let game = Nim::new(&[3, 5, 7], last_stone, max_take).unwrap();
            play_side_by_side(&game, plain(&game, goal));
        }
        let game = Subtraction::new(&[1, 5, 12], last_stone, TakeRule::HALF).unwrap();
        play_side_by_side(&game, plain(&game, goal).with_half());
        let takes = if last_stone == LastStone::Wins { [5, 2, 3] } else { [4, 1, 3] };
        let game =
            Subtraction::new(&[1, 5, 12], last_stone, TakeRule::one_of(&takes).unwrap()).unwrap();
        play_side_by_side(&game, plain(&game, goal).with_takes(&takes));
    }
    for (winner, goal) in [(Holding::Even, Goal::EvenWins), (Holding::Odd, Goal::OddWins)] {
        let game = Parity::new(27, 4, winner).unwrap();
        play_side_by_side(&game, plain(&game, goal));
    }
}
