//! A board's data, as the script `match.js` reads it.

use ishitori_core::Takes;
use serde::Serialize;
use serde_json::{Value, json};

use super::prose::Prose;
use crate::document::{Board, BoardLine, BoardPosition};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    heap_names: &'a [String],
    opening: &'a [u32],
    positions: Vec<Position<'a>>,
    won_ends: &'a [Vec<u32>],
    line: Option<Value>,
}

#[derive(Serialize)]
struct Position<'a> {
    numbers: &'a [u32],
    legal: Vec<[u32; 3]>,
    winning: Vec<[u32; 3]>,
    answers: Vec<(u32, u32, u32, u64)>,
    total: u64,
    forfeit: Option<String>,
}

/// JSON that is safe to embed in a `script` element. The sentences in it are HTML.
pub fn data(board: &Board, prose: &Prose) -> String {
    let data = Data {
        heap_names: &board.heap_names,
        opening: &board.opening,
        positions: board.positions.iter().map(|at| position(at, prose)).collect(),
        won_ends: &board.won_ends,
        line: board.line.as_ref().map(|moves| line(moves, prose)),
    };
    serde_json::to_string(&data).expect("it has no maps").replace('<', r"\u003c")
}

fn position<'a>(position: &'a BoardPosition, prose: &Prose) -> Position<'a> {
    let answer = |&(takes, weight): &(Takes, u64)| (takes.heap, takes.min, takes.max, weight);
    Position {
        numbers: &position.numbers,
        legal: ranges(&position.legal),
        winning: ranges(&position.winning),
        answers: position.answers.iter().map(answer).collect(),
        total: position.total,
        forfeit: position.forfeit.as_ref().map(|sentence| prose.markup(sentence)),
    }
}

fn ranges(all: &[Takes]) -> Vec<[u32; 3]> {
    all.iter().map(|takes| [takes.heap, takes.min, takes.max]).collect()
}

fn line(line: &BoardLine, prose: &Prose) -> Value {
    json!({
        "opening": line.opening,
        "botStarts": line.bot_starts,
        "moves": Vec::from_iter(line.moves.iter().map(|mv| [mv.heap, mv.take])),
        "forfeit": line.forfeit.as_ref().map(|sentence| prose.markup(sentence)),
    })
}
