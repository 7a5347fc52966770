//! A result as JSON, which is serialised from the result's fields and not from its document.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use ishitori_analysis::compare::Comparison;
use ishitori_analysis::games::Replay;
use ishitori_analysis::positions::Solution;
use ishitori_analysis::report::Report;
use ishitori_analysis::text::lazy::Lazy;
use ishitori_analysis::variants::{Rules, Variant, with_game};
use ishitori_core::Game;
use serde::Serialize;

/// The version of every JSON document.
const FORMAT: u32 = 1;

/// The fields of `body`, after the version of the format.
pub fn versioned(body: impl Serialize) -> impl Serialize {
    #[derive(Serialize)]
    struct Versioned<T> {
        format: u32,
        #[serde(flatten)]
        body: T,
    }
    Versioned { format: FORMAT, body }
}

/// Writes the fields of `body` as an indented JSON document.
pub fn write(body: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    serde_json::to_writer_pretty(&mut out, &versioned(body))?;
    writeln!(out)?;
    out.flush()
}

/// A document that holds one list, whose items are made as they are written.
pub fn list(key: &str, items: impl IntoIterator<Item: Serialize>) -> impl Serialize {
    BTreeMap::from([(key, Lazy::new(items.into_iter()))])
}

/// A result whose JSON can run to many megabytes. These are serialised here, since generic code is
/// compiled in the crate that calls it, and the referee's own crate is not optimised.
pub enum Large<'a> {
    Report(&'a Report),
    Comparison(&'a Comparison),
    Replays(&'a mut dyn Iterator<Item = Replay>),
    /// The solution of every position of a game.
    Solutions(&'a Rules),
}

pub fn write_large(result: Large, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Solutions<T> {
        #[serde(flatten)]
        start: Solution,
        #[serde(flatten)]
        table: T,
    }
    match result {
        Large::Report(report) => write(report, out),
        Large::Comparison(comparison) => write(comparison, out),
        Large::Replays(games) => write(&list("games", games), out),
        Large::Solutions(rules) => with_game!(rules, |game| {
            let table = game.table_json().map_err(io::Error::other)?;
            write(&Solutions { start: Solution::of(game, &game.start()), table }, out)
        }),
    }
}
