//! The solvers against plain exhaustive search, by one suite for all games.

use std::collections::{BTreeMap, BTreeSet};

use ishitori_core::{
    Game, Holding, LastStone, Move, Nim, Parity, Position, Subtraction, TakeRule, Value,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Numbers = Vec<u32>;

/// The rules once more, as obviously as they can be written.
trait Obvious: Game + std::fmt::Display {
    fn successors(&self, at: &[u32]) -> Vec<(Move, Numbers)>;

    /// Whether the player to move has won, where no move is left.
    fn has_won(&self, _at: &[u32]) -> bool {
        false
    }
}

fn take_from_a_heap(
    at: &[u32],
    last_stone: LastStone,
    is_allowed: impl Fn(u32, u32) -> bool,
) -> Vec<(Move, Numbers)> {
    let mut found = Vec::new();
    for heap in 0..at.len() {
        for take in (1..=at[heap]).filter(|&take| is_allowed(at[heap], take)) {
            let mut next = at.to_vec();
            next[heap] -= take;
            if last_stone == LastStone::Wins || next.iter().sum::<u32>() > 0 {
                found.push((Move { heap: heap as u32, take }, next));
            }
        }
    }
    found
}

impl Obvious for Nim {
    fn successors(&self, at: &[u32]) -> Vec<(Move, Numbers)> {
        let most = self.max_take().unwrap_or(u32::MAX);
        take_from_a_heap(at, self.last_stone(), |_, take| take <= most)
    }
}

impl Obvious for Subtraction {
    fn successors(&self, at: &[u32]) -> Vec<(Move, Numbers)> {
        take_from_a_heap(at, self.last_stone(), |held, take| match self.take_rule().numbers() {
            Some(numbers) => numbers.contains(&take),
            None => 2 * take <= held || held == 1,
        })
    }
}

impl Obvious for Parity {
    fn successors(&self, at: &[u32]) -> Vec<(Move, Numbers)> {
        let takes = 1..=at[0].min(self.max_take().unwrap());
        takes
            .map(|take| (Move { heap: 0, take }, vec![at[0] - take, at[2], at[1] + take]))
            .collect()
    }

    fn has_won(&self, at: &[u32]) -> bool {
        Holding::of(at[1]) == self.winner()
    }
}

/// Whether the player to move wins; fills `seen` with all that can be reached.
fn search(game: &impl Obvious, at: &[u32], seen: &mut BTreeMap<Numbers, bool>) -> bool {
    if let Some(&wins) = seen.get(at) {
        return wins;
    }
    let replies: Vec<bool> =
        game.successors(at).iter().map(|(_, next)| search(game, next, seen)).collect();
    let wins = if replies.is_empty() { game.has_won(at) } else { replies.contains(&false) };
    seen.insert(at.to_vec(), wins);
    wins
}

/// Returns the positions that play reaches.
fn conform<G: Obvious>(game: &G) -> BTreeSet<Numbers> {
    let mut wins = BTreeMap::new();
    search(game, game.start().numbers(), &mut wins);
    for (at, &won) in &wins {
        let position = game.position(at).unwrap();
        let legal = game.successors(at);
        assert_eq!(game.value(&position) == Value::Win, won, "{game} at {position}");
        assert_eq!(game.is_over(&position), legal.is_empty());

        assert!(game.legal_moves(&position).eq(legal.iter().map(|(mv, _)| *mv)));
        let winning = legal.iter().filter(|(_, next)| !wins[next]).map(|(mv, _)| *mv);
        assert!(game.winning_moves(&position).eq(winning), "{game} at {position}");

        for heap in 0..=position.heaps().len() as u32 {
            for take in (0..14).chain([u32::MAX]) {
                let mv = Move { heap, take };
                let mut played = position.clone();
                let expected = legal.iter().find(|(legal, _)| *legal == mv);
                assert_eq!(game.try_play(&mut played, mv).is_ok(), expected.is_some());
                assert_eq!(played, game.position(expected.map_or(at, |(_, next)| next)).unwrap());
            }
        }
    }
    let reached = wins.into_keys().collect();
    space_holds_what_search_reached(game, &reached);
    reached
}

fn conform_subtraction(game: &Subtraction) {
    let reached = conform(game);
    let mut moves_to: BTreeMap<Numbers, BTreeSet<Move>> = BTreeMap::new();
    for (mv, next) in reached.iter().flat_map(|at| game.successors(at)) {
        moves_to.entry(next).or_default().insert(mv);
    }
    for at in &reached {
        let position = game.position(at).unwrap();
        let found = game.moves_to(&position).flat_map(|takes| takes.moves());
        assert!(found.eq(moves_to.remove(at).unwrap_or_default()), "{game} at {position}");
    }
    let sizes: BTreeSet<u32> = reached.iter().map(|at| at[0]).collect();
    for size in 1..=game.heaps()[0] {
        assert_eq!(Some(&game.reachable_size(0, size)), sizes.range(size..).next());
    }
}

fn space_holds_what_search_reached<G: Obvious>(game: &G, reached: &BTreeSet<Numbers>) {
    let space = game.space().unwrap();
    let slot = |at: &[u32]| space.slot(&game.position(at).unwrap()).unwrap();
    let mut listed: BTreeSet<Numbers> =
        space.finished().iter().map(|position| position.numbers().to_vec()).collect();
    let mut position = game.start();
    for rank in 0..space.count() {
        let lower = position.numbers().to_vec();
        space.load(rank, &mut position);
        assert!(rank == 0 || &lower[..] < position.numbers(), "ranks follow the numbers");
        let mut slots = BTreeMap::new();
        for (mv, next) in game.successors(position.numbers()) {
            assert!(listed.contains(&next), "a move leads to a lower rank");
            if let Some(one_less) = slots.get(&Move { take: mv.take - 1, ..mv }) {
                assert_eq!(slot(&next), one_less - space.stride(mv.heap));
            }
            slots.insert(mv, slot(&next));
        }
        assert!(listed.insert(position.numbers().to_vec()));
    }
    assert_eq!(position, game.start());
    assert_eq!(&listed, reached);
    let slots: BTreeSet<usize> = listed.iter().map(|at| slot(at)).collect();
    assert_eq!(slots.len(), listed.len());
    assert!(slots.iter().all(|&slot| slot < space.slots()));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(357),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nim_agrees_with_search(
        heaps in prop_oneof![
            prop::collection::vec(0..13_u32, 1..3),
            prop::collection::vec(0..8_u32, 3),
            prop::collection::vec(0..4_u32, 4..6),
        ],
        last_stone in prop::sample::select(&[LastStone::Loses, LastStone::Wins]),
        max_take in prop::option::weighted(0.7, 1..7_u32),
    ) {
        prop_assume!(heaps.iter().sum::<u32>() > 1);
        conform(&Nim::new(&heaps, last_stone, max_take).unwrap());
    }

    #[test]
    fn sets_of_takes_agree_with_search(
        heaps in prop_oneof![
            prop::collection::vec(0..60_u32, 1),
            prop::collection::vec(0..15_u32, 2),
            prop::collection::vec(0..8_u32, 3),
            prop::collection::vec(0..4_u32, 4..6),
        ],
        last_stone in prop::sample::select(&[LastStone::Loses, LastStone::Wins]),
        mut takes in prop::collection::vec(1..10_u32, 1..5),
    ) {
        takes.extend((last_stone == LastStone::Loses).then_some(1));
        let game = Subtraction::new(&heaps, last_stone, TakeRule::one_of(&takes).unwrap());
        prop_assume!(game.is_ok());
        conform_subtraction(&game.unwrap());
    }

    #[test]
    fn taking_half_agrees_with_search(
        heaps in prop_oneof![
            prop::collection::vec(0..200_u32, 1),
            (0..4_u32, 30..70_u32).prop_flat_map(|(a, b)| Just(vec![a, b]).prop_shuffle()),
            prop::collection::vec(0..8_u32, 2..4),
        ],
        last_stone in prop::sample::select(&[LastStone::Loses, LastStone::Wins]),
    ) {
        prop_assume!(heaps.iter().sum::<u32>() > 1);
        conform_subtraction(&Subtraction::new(&heaps, last_stone, TakeRule::HALF).unwrap());
    }

    #[test]
    fn a_period_holds_far_beyond_where_it_was_found(
        last_stone in prop::sample::select(&[LastStone::Loses, LastStone::Wins]),
        mut takes in prop::collection::vec(1..16_u32, 1..5),
    ) {
        takes.extend((last_stone == LastStone::Loses).then_some(1));
        let game = Subtraction::new(&[30_000], last_stone, TakeRule::one_of(&takes).unwrap()).unwrap();
        let sizes = |start| (start..start + 300).chain(29_000..29_300);
        let value = |size| game.value(&game.position(&[size]).unwrap());
        let period = game.losing_period().unwrap();
        assert!(sizes(period.start).all(|size| value(size) == value(size + period.length)));
        let period = game.grundy_period().unwrap();
        assert!(sizes(period.start).all(|size| game.grundy(size) == game.grundy(size + period.length)));
    }

    #[test]
    fn parity_agrees_with_search(
        half in 0..22_u32,
        max_take in 1..13_u32,
        winner in prop::sample::select(&[Holding::Even, Holding::Odd]),
    ) {
        conform(&Parity::new(2 * half + 1, max_take, winner).unwrap());
    }
}

/// The closed form is not proved, so it is held against a recurrence up to the limits.
#[test]
fn parity_formula_holds_at_large_sizes() {
    let small = (1..=200).map(|k| (k, 10 * k + 1));
    for (k, total) in small.chain([1000, 4097, 333_333, 1_000_000].map(|k| (k, 999_999))) {
        let game = Parity::new(total, k, Holding::Even).unwrap();
        // For each holding, the largest number of stones left at which it loses.
        let mut last_loss = [None, Some(0)];
        for left in 1..total {
            let wins = [0, 1].map(|mine| {
                last_loss[((left + mine + 1) % 2) as usize].is_some_and(|at| left - at <= k)
            });
            for (mine, wins) in (0..).zip(wins) {
                let position = game.position(&[left, mine, total - left - mine]).unwrap();
                assert_eq!(game.value(&position) == Value::Win, wins, "k = {k} at {position}");
                if !wins {
                    last_loss[mine as usize] = Some(left);
                }
            }
        }
    }
}

fn draws_are_uniform<G: Game>(game: &G) {
    let count = game.space().unwrap().count();
    let mut state = 1_u64;
    let mut seen = BTreeMap::new();
    let mut position = game.start();
    for _ in 0..count * 400 {
        game.draw_position(&mut position, |n| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (((state >> 32) * u64::from(n)) >> 32) as u32
        });
        *seen.entry(position.numbers().to_vec()).or_insert(0) += 1;
    }
    assert_eq!(seen.len(), count);
    assert!(seen.values().all(|times| (300..500).contains(times)), "{seen:?}");
}

#[test]
fn random_positions_cover_the_space_evenly() {
    draws_are_uniform(&Nim::default());
    draws_are_uniform(&Nim::new(&[1, 0, 1], LastStone::Loses, None).unwrap());
    let two_or_three = TakeRule::one_of(&[2, 3]).unwrap();
    draws_are_uniform(&Subtraction::new(&[5, 1, 8], LastStone::Wins, two_or_three).unwrap());
    draws_are_uniform(&Subtraction::new(&[4, 6], LastStone::Loses, TakeRule::HALF).unwrap());
    for (stones, max_take) in [(27, 4), (1, 1), (21, 1), (7, 2), (13, 3), (9, 50)] {
        draws_are_uniform(&Parity::new(stones, max_take, Holding::Even).unwrap());
    }
}
