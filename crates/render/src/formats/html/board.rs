//! A board's data, as the script `match.js` reads it.

use ishitori_core::Takes;
use serde_json::{Value, json};

use super::prose::Prose;
use crate::document::{Board, BoardLine, BoardPosition};

/// JSON that can stand in a `script` element. Sentences in it are markup.
pub fn data(board: &Board, prose: &Prose) -> String {
    let data = json!({
        "heapNames": board.heap_names,
        "opening": board.opening,
        "positions": Vec::from_iter(board.positions.iter().map(|at| position(at, prose))),
        "wonEnds": board.won_ends,
        "line": board.line.as_ref().map(|moves| line(moves, prose)),
    });
    data.to_string().replace('<', r"\u003c")
}

fn position(position: &BoardPosition, prose: &Prose) -> Value {
    let answer = |&(takes, weight): &(Takes, u32)| [takes.heap, takes.min, takes.max, weight];
    json!({
        "numbers": position.numbers,
        "legal": ranges(&position.legal),
        "winning": ranges(&position.winning),
        "answers": Vec::from_iter(position.answers.iter().map(answer)),
        "total": position.total,
        "forfeit": position.forfeit.as_ref().map(|sentence| prose.markup(sentence)),
    })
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
