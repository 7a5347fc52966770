//! The strategies against the published program's table and the known counts.

use ishitori_core::{
    Game, Holding, LastStone, Move, Nim, Parity, Position, Subtraction, TakeRule, Takes, Value,
};
use ishitori_strategies::Builtin;

fn positions<G: Game>(game: &G) -> Vec<G::Position> {
    let space = game.space().unwrap();
    let load = |rank| {
        let mut position = game.start();
        space.load(rank, &mut position);
        position
    };
    (0..space.count()).map(load).collect()
}

fn each(ranges: &[Takes]) -> impl Iterator<Item = Move> {
    ranges.iter().flat_map(|takes| takes.moves())
}

fn moves_at<G: Game>(builtin: Builtin, game: &G, at: &[u32]) -> Vec<(u32, u32)> {
    let mut strategy = builtin.strategy(game).unwrap();
    each(strategy.moves(&game.position(at).unwrap())).map(|mv| (mv.heap, mv.take)).collect()
}

/// The won positions that it can throw away. Every move must be legal.
fn mistakes<G: Game>(builtin: Builtin, game: &G) -> Vec<String> {
    let mut strategy = builtin.strategy(game).unwrap();
    let mut found = Vec::new();
    for position in positions(game) {
        let after = |mv| {
            let mut next = position.clone();
            game.try_play(&mut next, mv).unwrap();
            game.value(&next)
        };
        let values: Vec<Value> = each(strategy.moves(&position)).map(after).collect();
        assert!(!values.is_empty());
        if game.value(&position) == Value::Win && values.contains(&Value::Win) {
            found.push(position.to_string());
        }
    }
    found
}

#[test]
fn verbatim_matches_the_published_program_row_for_row() {
    let game = Nim::default();
    let mut table = String::from("a\tb\tc\theap\ttake\n");
    for position in positions(&game) {
        let &[a, b, c] = position.heaps() else { panic!("three heaps") };
        for (heap, take) in moves_at(Builtin::PatternVerbatim, &game, &[a, b, c]) {
            table += &format!("{a}\t{b}\t{c}\t{heap}\t{take}\n");
        }
    }
    assert_eq!(table, include_str!("data/pattern-verbatim-3-5-7.tsv"));
}

#[test]
fn the_editions_differ_only_at_the_slips() {
    let game = Nim::default();
    let differences = |x, y| -> Vec<String> {
        let differs = |at: &[u32]| moves_at(x, &game, at) != moves_at(y, &game, at);
        positions(&game).iter().filter(|p| differs(p.heaps())).map(|p| p.to_string()).collect()
    };
    assert_eq!(differences(Builtin::Pattern, Builtin::PatternVerbatim), ["3-1-2", "3-2-1"]);
    assert_eq!(differences(Builtin::Pattern, Builtin::PatternFixed), ["1-4-6", "1-4-7"]);

    let large = Nim::new(&[9, 9, 9], LastStone::Loses, None).unwrap();
    assert_eq!(moves_at(Builtin::PatternFixed, &large, &[8, 1, 2]), [(0, 5)]);
    assert_eq!(moves_at(Builtin::Pattern, &large, &[8, 1, 2]), [(0, 1), (1, 1), (2, 1)]);
    assert_eq!(mistakes(Builtin::Pattern, &large).len(), 331);
}

#[test]
fn known_counts_of_mistakes() {
    let (nim, parity) = (Nim::default(), Parity::default());
    assert_eq!(mistakes(Builtin::Pattern, &nim), ["1-4-6", "1-4-7"]);
    assert_eq!(mistakes(Builtin::PatternFixed, &nim).len(), 0);
    let counts =
        [(Builtin::Perfect, 0, 0), (Builtin::Greedy, 111, 107), (Builtin::Random, 161, 172)];
    for (builtin, in_nim, in_parity) in counts {
        assert_eq!(mistakes(builtin, &nim).len(), in_nim);
        assert_eq!(mistakes(builtin, &parity).len(), in_parity);
    }
    for builtin in [Builtin::Mod6, Builtin::Mod6Low, Builtin::Mod6Random] {
        assert_eq!(mistakes(builtin, &parity).len(), 0);
        assert_eq!(mistakes(builtin, &Parity::new(101, 4, Holding::Even).unwrap()).len(), 0);
    }
}

#[test]
fn the_mod6_variants_part_where_two_takes_win() {
    let game = Parity::default();
    assert_eq!(moves_at(Builtin::Mod6, &game, &[8, 10, 9]), [(0, 3)]);
    assert_eq!(moves_at(Builtin::Mod6Low, &game, &[8, 10, 9]), [(0, 2)]);
    assert_eq!(moves_at(Builtin::Mod6Random, &game, &[8, 10, 9]), [(0, 2), (0, 3)]);
    assert_eq!(moves_at(Builtin::Mod6Random, &game, &[8, 9, 10]), [(0, 1)]);
}

#[test]
fn strategies_decline_rules_that_they_do_not_know() {
    let players = |rules| Builtin::ALL.iter().filter(|builtin| builtin.plays(&rules)).count();
    let nim = |heaps: &[u32], last, max_take| Nim::new(heaps, last, max_take).unwrap().rules();
    assert_eq!(players(nim(&[9, 9, 9], LastStone::Loses, None)), 6);
    assert_eq!(players(nim(&[3, 5], LastStone::Loses, None)), 3);
    assert_eq!(players(nim(&[3, 5, 7], LastStone::Wins, None)), 3);
    assert_eq!(players(nim(&[3, 5, 7], LastStone::Loses, Some(3))), 3);
    assert_eq!(players(Parity::new(99, 4, Holding::Even).unwrap().rules()), 6);
    assert_eq!(players(Parity::new(27, 5, Holding::Even).unwrap().rules()), 3);
    assert_eq!(players(Parity::new(27, 4, Holding::Odd).unwrap().rules()), 3);
}

#[test]
fn three_strategies_play_a_set_of_takes() {
    let takes = |takes: &[u32]| TakeRule::one_of(takes).unwrap();
    let misere = Subtraction::new(&[3, 5, 7], LastStone::Loses, takes(&[1, 3, 4])).unwrap();
    let players =
        Builtin::ALL.iter().copied().filter(|builtin| builtin.strategy(&misere).is_some());
    assert!(players.eq([Builtin::Perfect, Builtin::Random, Builtin::Greedy]));
    assert_eq!(mistakes(Builtin::Perfect, &misere).len(), 0);

    let game = Subtraction::new(&[1, 6, 6], LastStone::Wins, takes(&[2, 5])).unwrap();
    assert_eq!(moves_at(Builtin::Perfect, &game, &[1, 6, 6]), [(1, 2), (2, 2)]);
    assert_eq!(moves_at(Builtin::Greedy, &game, &[1, 4, 6]), [(2, 5)]);
    assert_eq!(moves_at(Builtin::Random, &game, &[1, 4, 6]), [(1, 2), (2, 2), (2, 5)]);
}

#[test]
fn evenly_spread_seeds_choose_each_of_the_moves_equally_often() {
    fn check<G: Game>(game: &G) {
        for mut strategy in Builtin::ALL.iter().filter_map(|builtin| builtin.strategy(game)) {
            for position in positions(game) {
                let thrice: Vec<Move> =
                    each(strategy.moves(&position)).flat_map(|mv| [mv; 3]).collect();
                let steps = thrice.len() as u64;
                let seeds = (0..steps).map(|step| (1 << 52) / steps * (2 * step + 1));
                let chosen: Vec<Move> =
                    seeds.map(|seed| strategy.choose(&position, seed).unwrap()).collect();
                assert_eq!(chosen, thrice, "{strategy:?} at {position}");
            }
        }
    }
    check(&Nim::default());
    check(&Nim::new(&[9, 0, 6, 2], LastStone::Wins, Some(3)).unwrap());
    check(&Parity::default());
    check(&Subtraction::new(&[4, 9], LastStone::Loses, TakeRule::HALF).unwrap());
}

#[test]
fn choosing_allocates_nothing_on_a_heap_of_a_million() {
    fn allocations<G: Game>(game: &G) -> u64 {
        let start = game.start();
        let all: Vec<_> = Builtin::ALL.iter().filter_map(|b| b.strategy(game)).collect();
        assert_eq!(all.len(), 6);
        let choose = || all.iter().for_each(|s| assert!(s.choose(&start, 12345).is_some()));
        allocation_counter::measure(choose).count_total
    }
    assert_eq!(
        allocations(&Nim::new(&[1_000_000, 999_999, 5], LastStone::Loses, None).unwrap()),
        0
    );
    assert_eq!(allocations(&Parity::new(999_999, 4, Holding::Even).unwrap()), 0);
}
