//! Compares the tables with plain recursion over single moves. In tests a run counts as long from
//! four takes up, so these small games exercise the tables' Fenwick blocks.

use std::collections::HashMap;

use ishitori_core::{Holding, LastStone, Nim, Parity, Subtraction, TakeRule, Value};
use ishitori_strategies::Builtin;
use proptest::prelude::*;
use proptest::sample::select;

use super::probabilities::WinProbabilities;
use super::reach::reach_probabilities;
use crate::policy::Policy;
use crate::positions::StateSpace;
use crate::progress::Progress;
use crate::variants::Variant;

/// The bot's win probability, with `bots[turn]` to move. `None` is an opponent who knows the bot's
/// mistakes.
fn recurse<G: Variant>(
    game: &G,
    bots: [Option<Builtin>; 2],
    (position, turn): (G::Position, usize),
    known: &mut HashMap<(G::Position, usize), f64>,
) -> f64 {
    if game.is_over(&position) {
        return f64::from((game.value(&position) == Value::Win) == (turn == 0));
    } else if let Some(&probability) = known.get(&(position.clone(), turn)) {
        return probability;
    }
    let mut strategy = bots[turn].unwrap_or(Builtin::Random).strategy(game).unwrap();
    let outcome = |mv| {
        let mut next = position.clone();
        game.try_play(&mut next, mv)
            .map_or(turn as f64, |()| recurse(game, bots, (next, 1 - turn), known))
    };
    let outcomes: Vec<f64> =
        strategy.moves(&position).iter().flat_map(|takes| takes.moves()).map(outcome).collect();
    let probability = match bots[turn] {
        Some(_) => outcomes.iter().sum::<f64>() / outcomes.len() as f64,
        None => outcomes.into_iter().fold(1.0, f64::min),
    };
    known.insert((position, turn), probability);
    probability
}

fn agrees<G: Variant>(game: &G, bot: Builtin, opponent: Option<Builtin>) {
    let playing = |bot: Builtin| if bot.plays_game(game) { bot } else { Builtin::Random };
    let bot = playing(bot);
    let opponent = opponent.map(playing);
    let progress = Progress::hidden();
    let states = StateSpace::new(game).unwrap();
    let probabilities = WinProbabilities::new(
        &states,
        &Policy::Builtin(bot),
        opponent.map(Policy::Builtin).as_ref(),
        &progress,
    );
    let mut known = HashMap::new();
    states.visit(0..states.space.count(), &progress, |_, position| {
        let found = probabilities.average([states.slot(position)].into_iter());
        for (turn, found) in [found.first, found.second].into_iter().enumerate() {
            let expected =
                recurse(game, [Some(bot), opponent], (position.clone(), turn), &mut known);
            assert!((found - expected).abs() < 1e-12, "{position}: {found} for {expected}");
        }
    });
    reach_agrees(&states, bot);
}

fn reach_agrees<G: Variant>(states: &StateSpace<G>, bot: Builtin) {
    let game = &states.game;
    let progress = Progress::hidden();
    let computed = reach_probabilities(states, &Policy::Builtin(bot), &progress);
    let mut reach = HashMap::from([((game.start(), 0), 0.5), ((game.start(), 1), 0.5)]);
    states.visit((0..states.space.count()).rev(), &progress, |rank, position| {
        for (turn, mover) in [bot, Builtin::Random].into_iter().enumerate() {
            let here = reach.get(&(position.clone(), turn)).copied().unwrap_or(0.0);
            assert!(turn == 1 || (f64::from(computed[rank]) - here).abs() < 1e-6, "{position}");
            let moves = mover
                .strategy(game)
                .unwrap()
                .moves(position)
                .iter()
                .flat_map(|takes| takes.moves())
                .collect::<Vec<_>>();
            for &mv in &moves {
                let mut next = position.clone();
                if game.try_play(&mut next, mv).is_ok() {
                    *reach.entry((next, 1 - turn)).or_default() += here / moves.len() as f64;
                }
            }
        }
    });
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, ..ishitori_testing::seeded() })]

    #[test]
    fn nim_tables_agree_with_recursion(
        first in 2..14_u32,
        others in prop::collection::vec(0..7_u32, 0..3),
        last_stone in select(&[LastStone::Loses, LastStone::Wins][..]),
        max_take in prop::option::of(1..9_u32),
        bot in select(Builtin::ALL),
        opponent in prop::option::of(select(Builtin::ALL)),
    ) {
        agrees(&Nim::new(&[others, vec![first]].concat(), last_stone, max_take).unwrap(), bot, opponent);
    }

    #[test]
    fn subtraction_tables_agree_with_recursion(
        heaps in prop::collection::vec(5..16_u32, 1..3),
        last_stone in select(&[LastStone::Loses, LastStone::Wins][..]),
        mut takes in prop::collection::vec(1..6_u32, 0..4),
        bot in select(&Builtin::ALL[..3]),
        opponent in prop::option::of(select(&Builtin::ALL[..3])),
    ) {
        takes.extend((last_stone == LastStone::Loses && !takes.is_empty()).then_some(1));
        let rule = TakeRule::one_of(&takes).unwrap_or(TakeRule::HALF);
        agrees(&Subtraction::new(&heaps, last_stone, rule).unwrap(), bot, opponent);
    }

    #[test]
    fn parity_tables_agree_with_recursion(
        half in 0..16_u32,
        max_take in 1..20_u32,
        winner in select(&[Holding::Even, Holding::Odd][..]),
        bot in select(Builtin::ALL),
        opponent in prop::option::of(select(Builtin::ALL)),
    ) {
        agrees(&Parity::new(2 * half + 1, max_take, winner).unwrap(), bot, opponent);
    }
}
