//! How often a bot is asked, and what is found out about its randomness and its use of the last move.

use std::collections::HashSet;
use std::time::Duration;

use ishitori_analysis::asking::{Fault, FaultKind, Question, Subject, Timeouts};
use ishitori_analysis::compare::Comparison;
use ishitori_analysis::policy::{Cutoff, Policy, Randomness, Sampling, TimeBudget};
use ishitori_analysis::positions::StateSpace;
use ishitori_analysis::progress::Progress;
use ishitori_bot::Rng;
use ishitori_core::{Game, LastStone, Move, Nim, NimPosition, Position};
use serde_json::{Value, json};

use crate::support::{Function, Turn, any_move, examine_with, game_settings, greedy, perfect};

const POSITIONS: u64 = 188;

struct Examined {
    found: Comparison,
    calls: u64,
}

fn examine(
    sampling: Sampling,
    mut choose: impl FnMut(&Nim, &mut Turn<NimPosition>) -> Move,
) -> Examined {
    let game = Nim::default();
    let mut bot = Function::new(&game, |turn| Ok(choose(&game, turn)));
    let found = examine_with(&game, &mut bot, sampling);
    Examined { found, calls: bot.calls }
}

fn as_json(examined: &Examined) -> Value {
    serde_json::to_value(&examined.found).unwrap()
}

fn exhaustive() -> Sampling {
    Sampling { is_exhaustive: true, ..Sampling::DEFAULT }
}

#[test]
fn a_deterministic_function_is_asked_far_less_for_the_same_result() {
    let choose = |game: &Nim, turn: &mut Turn<NimPosition>| greedy(game, turn.position());
    let spared = examine(Sampling::DEFAULT, choose);
    let in_full = examine(exhaustive(), choose);
    assert_eq!(spared.calls, 256);
    assert!(in_full.calls >= 16 * POSITIONS);
    assert_eq!(spared.found.summary.chance, Randomness::None);
    assert_eq!(as_json(&spared), as_json(&in_full));
}

#[test]
fn a_function_that_draws_at_a_few_positions_is_sampled_in_full_there() {
    let choose = |game: &Nim, turn: &mut Turn<NimPosition>| match turn.position().heaps() {
        [_, 4, 6] => any_move(game, turn.position(), turn.seed()),
        _ => perfect(game, turn.position()),
    };
    let spared = examine(Sampling::DEFAULT, choose);
    assert_eq!(spared.found.summary.mistake_count, 3);
    assert_eq!(spared.found.summary.chance, Randomness::Seeded);
    let in_full = as_json(&examine(exhaustive(), choose));
    for figure in ["score", "accuracy", "mistakes", "worst_case"] {
        assert_eq!(as_json(&spared)[figure], in_full[figure]);
    }
    assert!(spared.calls < 4 * POSITIONS, "{}", spared.calls);
}

#[test]
fn a_slip_in_one_move_of_50_is_found_whatever_its_source() {
    let slip_if = |is_due: bool, game: &Nim, position: &NimPosition, seed| match is_due {
        true => any_move(game, position, seed),
        false => perfect(game, position),
    };
    let mut missed = 0;
    for seed in 0..20 {
        let sampling = Sampling { seed, ..Sampling::DEFAULT };
        let mut hidden = Rng::new(seed);
        let seeded = examine(sampling, |game, turn| {
            slip_if(turn.seed() % 50 == 0, game, turn.position(), turn.seed())
        });
        let unseeded = examine(sampling, |game, turn| {
            slip_if(hidden.below(50) == 0, game, turn.position(), hidden.next_u64())
        });
        let counting = examine(sampling, |game, turn| match turn.call % 50 {
            49 => any_move(game, turn.position(), turn.seed()),
            _ => perfect(game, turn.position()),
        });
        for (examined, chance) in [
            (seeded, Randomness::Seeded),
            (unseeded, Randomness::Unseeded),
            (counting, Randomness::Unseeded),
        ] {
            let summary = examined.found.summary;
            if summary.chance == Randomness::None {
                missed += 1;
                continue;
            }
            assert_eq!(summary.chance, chance, "seed {seed}");
            assert!(summary.mistake_count >= 15, "seed {seed}: {}", summary.mistake_count);
            assert!((0.975..0.995).contains(&summary.accuracy.unwrap()), "seed {seed}");
        }
    }
    assert!(missed <= 1, "{missed} of 60 were missed");
}

#[test]
fn a_bot_that_alternates_two_moves_is_not_taken_for_seeded() {
    let examined = examine(Sampling::DEFAULT, |game, turn| match turn.call % 2 {
        0 => greedy(game, turn.position()),
        _ => perfect(game, turn.position()),
    });
    assert_eq!(examined.found.summary.chance, Randomness::Unseeded);
}

#[test]
fn a_mistake_that_shows_only_when_asked_again_still_counts() {
    let mut asked = HashSet::new();
    let mut has_slipped = false;
    let examined = examine(Sampling::DEFAULT, |game, turn| {
        let position = turn.position();
        let is_repeat = !asked.insert(position.clone());
        let slip = greedy(game, position);
        let mut winning = game.winning_moves(position).peekable();
        if is_repeat && !has_slipped && winning.peek().is_some() && winning.all(|mv| mv != slip) {
            has_slipped = true;
            return slip;
        }
        perfect(game, position)
    });
    assert_eq!(examined.found.summary.mistake_count, 1);
    assert_eq!(examined.found.summary.chance, Randomness::Unseeded);
}

#[test]
fn a_single_sample_still_tells_the_kind_of_randomness() {
    let once = Sampling { samples: 1, ..exhaustive() };
    let mut hidden = Rng::new(1);
    let plain = examine(once, |game, turn| greedy(game, turn.position()));
    let seeded = examine(once, |game, turn| any_move(game, turn.position(), turn.seed()));
    let unseeded = examine(once, |game, turn| any_move(game, turn.position(), hidden.next_u64()));
    let chances = [plain, seeded, unseeded].map(|examined| examined.found.summary.chance);
    assert_eq!(chances, [Randomness::None, Randomness::Seeded, Randomness::Unseeded]);
}

#[test]
fn reading_the_last_move_without_using_it_changes_nothing() {
    for is_random in [false, true] {
        let [plain, reading] = [false, true].map(|reads| {
            examine(Sampling::DEFAULT, |game, turn| {
                if reads {
                    turn.last_move();
                }
                match is_random {
                    true => any_move(game, turn.position(), turn.seed()),
                    false => greedy(game, turn.position()),
                }
            })
        });
        assert_eq!(as_json(&plain), as_json(&reading));
        assert_eq!(plain.found.play.unwrap().digest, reading.found.play.unwrap().digest);
    }
}

#[test]
fn a_bot_that_uses_the_last_move_meets_every_one() {
    let game = Nim::new(&[21], LastStone::Loses, Some(3)).unwrap();
    let mut met = HashSet::new();
    let mut bot = Function::new(&game, |turn| {
        let last_move = turn.last_move();
        met.insert((turn.position().heaps()[0], last_move.map(|mv| mv.take)));
        Ok(match (turn.position().heaps(), last_move) {
            ([8], Some(Move { take: 2, .. })) => Move { heap: 0, take: 1 },
            _ => perfect(&game, turn.position()),
        })
    });
    let found = serde_json::to_value(examine_with(&game, &mut bot, Sampling::DEFAULT)).unwrap();
    assert_eq!(found["method"], "sampled");
    assert_eq!(found["positions"], 20);
    assert_eq!(found["wants_last_move"], true);
    assert_eq!(found["chance"], "none");
    assert_eq!(found["worst_case"], json!({"first": 0.0, "second": 1.0}));
    assert_eq!(found["mistake_count"], 1);
    assert_eq!(found["mistakes"][0]["last_move"]["take"], 2);

    let states = StateSpace::new(&game).unwrap();
    let mut subject = Subject { name: "bot", builtin: None, handle: &mut bot };
    let settings = game_settings(&game);
    let refusal =
        Policy::learn_all(&states, &mut subject, &settings, Sampling::DEFAULT, &Progress::hidden());
    assert!(refusal.err().unwrap().to_string().contains("wants the last move"));

    let after_a_move = (2..21).flat_map(|stones| {
        (1..=3).filter(move |take| stones + take <= 21).map(move |take| (stones, Some(take)))
    });
    let as_an_opening = (2..=21).map(|stones| (stones, None));
    assert_eq!(met, after_a_move.chain(as_an_opening).collect());
}

#[test]
fn a_closure_that_hides_its_randomness_is_sampled_in_full() {
    let game = Nim::default();
    let mut calls = 0;
    let mut closure = |question: &Question<NimPosition>| {
        calls += 1;
        Ok::<_, Fault>(greedy(&game, question.position))
    };
    examine_with(&game, &mut closure, Sampling::DEFAULT);
    assert!((16 * POSITIONS..18 * POSITIONS).contains(&calls), "{calls}");
}

#[test]
fn asking_stops_when_the_time_budget_is_used_up() {
    let sampling = Sampling { time_budget: TimeBudget::Fixed(Duration::ZERO), ..Sampling::DEFAULT };
    let examined = examine(sampling, |game, turn| greedy(game, turn.position()));
    assert_eq!(examined.calls, 0);
    assert_eq!(examined.found.summary.cutoff, Some(Cutoff::TimeBudget(Duration::ZERO)));
    assert!(!examined.found.summary.complete && examined.found.play.is_none());
    assert_eq!(examined.found.summary.score.score().value, 0.0);
}

#[test]
fn a_timeout_counts_only_when_it_comes_again() {
    let game = Nim::default();
    let mut has_been_slow = HashSet::new();
    let mut bot = Function::new(&game, |turn| {
        let position = turn.position();
        let is_slow = match position.heaps() {
            [1, 2, 4] => true,
            [3, 5, _] => has_been_slow.insert(position.clone()),
            _ => false,
        };
        match is_slow {
            true => Err(Fault::new(FaultKind::Timeout, "it took too long")),
            false => Ok(perfect(&game, position)),
        }
    });
    let mut timeouts = Timeouts::default();
    timeouts.count_only_repeats();
    let found = examine_with(&game, &mut timeouts.watch(&mut bot), Sampling::DEFAULT);
    let faults = Vec::from_iter(found.faults.iter().map(|at| at.position.to_string()));
    assert_eq!(faults, ["1-2-4"]);
    assert_eq!(found.summary.chance, Randomness::None);
    assert!(bot.calls < 280, "{}", bot.calls);
}

#[test]
fn every_process_is_asked_about_the_start_first_and_the_first_goes_downwards() {
    for heaps in [&[3, 5, 7][..], &[1, 3, 5, 7]] {
        let game = Nim::new(heaps, LastStone::Loses, None).unwrap();
        let mut asked: Vec<(u64, u32)> = Vec::new();
        let mut bot = Function::new(&game, |turn| {
            let stones = turn.position().heaps().iter().sum();
            asked.push((turn.process, stones));
            match (stones, turn.position().heaps()) {
                (4, [0, 2, ..]) => Err(Fault::new(FaultKind::Crash, "it crashed")),
                _ => Ok(perfect(&game, turn.position())),
            }
        });
        examine_with(&game, &mut bot, Sampling::DEFAULT);
        let processes = Vec::from_iter(asked.chunk_by(|a, b| a.0 == b.0));
        assert!(processes.len() > 2);
        assert!(processes.iter().all(|questions| questions[0].1 == heaps.iter().sum::<u32>()));
        assert!(processes[0].is_sorted_by(|a, b| a.1 >= b.1) && processes[0].len() > 100);
    }
}

#[test]
fn each_won_position_that_was_not_asked_counts_as_one_wrong_move() {
    let game = Nim::default();
    let mut right = HashSet::new();
    let mut bot = Function::new(&game, |turn| {
        let position = turn.position();
        if position.heaps().iter().sum::<u32>() < 9 {
            return Err(Fault::new(FaultKind::Crash, "it crashed"));
        }
        right.extend(game.winning_moves(position).map(|_| position.clone()));
        Ok(perfect(&game, position))
    });
    let summary = examine_with(&game, &mut bot, Sampling::DEFAULT).summary;
    assert!(!summary.complete && summary.positions < POSITIONS);
    assert_eq!(summary.accuracy, Some(right.len() as f64 / 167.0));
    assert_eq!(summary.score.games.unwrap().value, 0.0);
}

#[test]
fn a_crash_that_comes_with_few_seeds_costs_what_it_costs_in_games() {
    let game = Nim::default();
    for (is_only_at_start, one_in, true_accuracy) in
        [(false, 100, 0.99), (true, 10, 1.0 - 0.1 / 167.0)]
    {
        let is_at_risk = |position: &NimPosition| !is_only_at_start || *position == game.start();
        let mut accuracies = Vec::new();
        for seed in 0..40 {
            let mut bot = Function::new(&game, |turn| {
                match is_at_risk(turn.position()) && turn.seed() % one_in == 0 {
                    true => Err(Fault::new(FaultKind::Crash, "it crashed")),
                    false => Ok(perfect(&game, turn.position())),
                }
            });
            let sampling = Sampling { seed, ..Sampling::DEFAULT };
            let summary = examine_with(&game, &mut bot, sampling).summary;
            // It wins about 9 games in 10.
            assert!(summary.score.games.unwrap().value > 0.6, "seed {seed}");
            accuracies.push(summary.accuracy.unwrap());
        }
        let mean = accuracies.iter().sum::<f64>() / 40.0;
        assert!((mean - true_accuracy).abs() < 0.002, "{mean}");
    }
}

#[test]
fn a_random_bot_that_uses_the_last_move_is_found_to_depend_on_it() {
    let game = Nim::new(&[21], LastStone::Loses, Some(3)).unwrap();
    for (seed, is_everywhere) in (0..60).zip([true, false].into_iter().cycle()) {
        let mut bot = Function::new(&game, |turn| {
            let position = turn.position();
            let reply = Move { heap: 0, take: 4 - turn.last_move().map_or(3, |mv| mv.take) };
            let replies = is_everywhere || position.heaps() == [8];
            Ok(match (turn.seed() % 5, game.check(position, reply)) {
                (0, _) => any_move(&game, position, turn.seed()),
                (_, Ok(())) if replies => reply,
                _ => perfect(&game, position),
            })
        });
        let found = examine_with(&game, &mut bot, Sampling { seed, ..Sampling::DEFAULT });
        assert!(found.summary.wants_last_move, "seed {seed}");
    }
}
