//! The time of a move for every strategy and for a library, and games a second.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use criterion::{Criterion, Throughput};
use ishitori_bot::{Rng, ffi};
use ishitori_core::{Game, LastStone, Nim, Parity, Position};
use ishitori_strategies::Builtin;

/// More than a processor can learn by heart.
const QUESTIONS: usize = 1 << 14;

/// Random positions, each with a seed.
fn questions<G: Game>(game: &G) -> Vec<(G::Position, u64)> {
    let mut rng = Rng::new(357);
    let question = |_| {
        let mut position = game.start();
        game.draw_position(&mut position, |bound| rng.below(bound));
        (position, rng.next_u64() >> 11)
    };
    (0..QUESTIONS).map(question).collect()
}

fn strategies<G: Game>(criterion: &mut Criterion, name: &str, game: &G) {
    let questions = questions(game);
    for builtin in Builtin::ALL {
        let Some(strategy) = builtin.strategy(game) else { continue };
        let mut questions = questions.iter().cycle();
        criterion.bench_function(&format!("move/{name}/{}", builtin.name()), |bencher| {
            bencher.iter(|| questions.next().and_then(|(at, seed)| strategy.choose(at, *seed)));
        });
    }
}

/// The example library on 3-5-7, called through the C interface.
#[allow(unsafe_code)]
fn library(criterion: &mut Criterion, built: &Path) {
    let game = Nim::default();
    let mut rules = ffi::Rules::default();
    (rules.size, rules.game, rules.goal) =
        (size_of::<ffi::Rules>() as u32, ffi::NIM, ffi::LAST_LOSES);
    (rules.heap_count, rules.heaps, rules.options) = (3, game.heaps().as_ptr(), c"{}".as_ptr());
    let path = built.join(format!("{DLL_PREFIX}montecarlo{DLL_SUFFIX}"));
    // SAFETY: the library is ours, has these types, and is never unloaded.
    let choose = unsafe {
        let library = Box::leak(Box::new(libloading::Library::new(path).expect("it was built")));
        let start = library.get::<ffi::StartFn>("ishitori_start").expect("it is a bot");
        assert_eq!(start(&rules, &mut std::ptr::null()), ffi::READY);
        *library.get::<ffi::ChooseFn>("ishitori_choose").expect("it is a bot")
    };

    let questions = questions(&game);
    let (mut questions, mut turn) = (questions.iter().cycle(), ffi::Turn::default());
    (turn.size, turn.heap_count) = (size_of::<ffi::Turn>() as u32, 3);
    criterion.bench_function("move/3-5-7/montecarlo", |bencher| {
        bencher.iter(|| {
            let (position, seed) = questions.next().expect("they go round");
            (turn.heaps, turn.seed) = (position.heaps().as_ptr(), *seed);
            // SAFETY: the turn points to three heaps, which outlive the call.
            unsafe { choose(black_box(&turn)) }
        });
    });
}

/// Whole runs of the referee, on one core.
fn games(criterion: &mut Criterion, built: &Path) {
    let mut group = criterion.benchmark_group("games");
    group.sample_size(10).sampling_mode(criterion::SamplingMode::Flat);
    for (game, [first, second], games) in [
        ("nim", ["random", "random"], 1_000_000),
        ("nim", ["pattern", "perfect"], 1_000_000),
        ("parity", ["mod6", "random"], 1_000_000),
        ("nim", ["montecarlo", "random"], 2_000),
    ] {
        let mut run = Command::new(built.join("referee"));
        run.args([
            "run", "--jobs", "1", "--seed", "1", "--game", game, "--bot", first, "--bot", second,
        ]);
        run.args(["--games", &games.to_string()]).stdout(Stdio::null());
        group.throughput(Throughput::Elements(games));
        group.bench_function(format!("{game}/{first}-{second}"), |bencher| {
            bencher.iter(|| assert!(run.status().expect("it was built").success()));
        });
    }
}

/// Builds the referee and the example library, and gives the folder that holds them.
fn build() -> PathBuf {
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--workspace", "--quiet", "--profile", profile]);
    assert!(cargo.status().expect("Cargo runs this").success());
    let bench = std::env::current_exe().expect("this program has a path");
    bench.ancestors().nth(2).expect("it is in deps/").into()
}

fn main() {
    let built = build();
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3))
        .configure_from_args();
    let huge = Nim::new(&[1_000_000; 3], LastStone::Loses, None).expect("it is within the limits");
    strategies(&mut criterion, "3-5-7", &Nim::default());
    strategies(&mut criterion, "millions", &huge);
    strategies(&mut criterion, "parity", &Parity::default());
    library(&mut criterion, &built);
    games(&mut criterion, &built);
    criterion.final_summary();
}
