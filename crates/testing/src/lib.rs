//! What the tests of several crates share.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// A record in format 1, as release 0.1.0 wrote it. It may never change.
pub const RECORD_V1: &[u8] = include_bytes!("../data/record-v1.jsonl");

/// Settings under which a property test repeats, and is quick.
pub fn seeded() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(357);
    ProptestConfig { cases: 1500, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A good input with a few stretches cut out, or replaced by awkward text or noise.
pub fn damaged(good: &'static [u8]) -> impl Strategy<Value = Vec<u8>> {
    const AWKWARD: &[&str] = &[
        "",
        "0",
        "1",
        "9",
        "-1",
        "1e400",
        "4294967296",
        "18446744073709551615",
        "nan",
        "null",
        "\"",
        "\\",
        "[",
        "]",
        "[]",
        "{}",
        "\n",
        "\r",
        "\0",
        ",",
        "=",
        "石",
        "“",
        "\u{feff}",
        "\u{1b}",
    ];
    let patch = prop_oneof![
        4 => select(AWKWARD).prop_map(|text| text.as_bytes().to_vec()),
        1 => prop::collection::vec(any::<u8>(), 0..6),
    ];
    prop::collection::vec((any::<Index>(), 0..4_usize, patch), 1..4).prop_map(move |edits| {
        let mut bytes = good.to_vec();
        for (at, cut, patch) in edits {
            let start = at.index(bytes.len() + 1);
            bytes.splice(start..(start + cut).min(bytes.len()), patch);
        }
        bytes
    })
}
