//! The requests and the answers of the line protocol.

use ishitori_analysis::asking::{Fault, FaultKind, MOVE_WORDS, SEED_WORDS};
use ishitori_analysis::text::quoted;
use ishitori_analysis::variants::json::{write_number, write_position_numbers};
use ishitori_core::Move;
use serde::Deserialize;
use serde_json::Value;

/// The optional parts of a program's requests and answers.
#[derive(Clone, Copy)]
pub struct Fields {
    /// Whether a position is a list of heaps, so that an answer must name one.
    pub has_heaps: bool,
    pub has_last_move: bool,
}

/// Appends one request line. `question` holds the words of a seed, a position and the last move.
pub fn write_request(out: &mut Vec<u8>, id: u64, question: &[u32], fields: Fields) {
    let (seed, rest) = question.split_at(SEED_WORDS);
    let (numbers, last_move) = rest.split_at(rest.len() - MOVE_WORDS);
    out.extend_from_slice(b"{\"id\":");
    write_number(out, id);
    out.push(b',');
    write_position_numbers(out, numbers, !fields.has_heaps);
    out.extend_from_slice(b",\"seed\":");
    write_number(out, u64::from(seed[0]) | u64::from(seed[1]) << 32);
    if fields.has_last_move {
        out.extend_from_slice(b",\"last_move\":");
        let last_move = Some(Move { heap: last_move[0], take: last_move[1] });
        serde_json::to_writer(&mut *out, &last_move.filter(|it| it.take > 0))
            .expect("a move is plain data");
    }
    out.extend_from_slice(b"}\n");
}

/// Parses the answer to request `id`. `None` means that the line repeats an earlier id. The outer
/// fault requires a restart of the bot, and the inner one does not.
pub fn read_answer(
    line: &[u8],
    id: u64,
    has_heap: bool,
) -> Result<Option<Result<Move, Fault>>, Fault> {
    #[derive(Deserialize)]
    struct Answer {
        id: Option<Value>,
        heap: Option<Value>,
        take: Option<Value>,
        error: Option<Value>,
    }
    let answer: Answer = read_object(line)?;
    if let (Some(error), None) = (&answer.error, &answer.take) {
        let error = error.as_str().map_or(error.to_string(), String::from);
        return Err(Fault::new(
            FaultKind::Garbled,
            format!("it gave up with the error {}", quoted(&error)),
        )
        .hint("fix that error; only the line of rules may be answered with one"));
    }
    let whole = |value: &Option<Value>| value.as_ref()?.as_f64().filter(|n| n.fract() == 0.0);
    let echo = r#"copy the request's "id" into its answer, and answer in order"#;
    match whole(&answer.id) {
        Some(given) if given == id as f64 => {}
        Some(given) if (1.0..id as f64).contains(&given) => return Ok(None),
        _ if answer.id.is_none() => return Err(garbled(line, r#"has no "id""#).hint(echo)),
        _ => return Err(garbled(line, &format!("does not have the id {id}")).hint(echo)),
    }
    let number = |key: &str, value| match whole(value) {
        Some(number) => Ok(number),
        None => Err(garbled(line, &format!("has no whole number for \"{key}\""))
            .hint(r#"answer like {"id":1,"heap":0,"take":2}; the parity game needs no "heap""#)),
    };
    let heap = if has_heap { number("heap", &answer.heap)? } else { 0.0 };
    let take = number("take", &answer.take)?;
    if heap.abs().max(take.abs()) > f64::from(i32::MAX) {
        let detail = format!(
            "it answered {}, but no heap or take is so large",
            quoted(&String::from_utf8_lossy(line))
        );
        return Ok(Some(Err(
            Fault::new(FaultKind::Illegal, detail).hint("look for a number that overflows")
        )));
    }
    // Negative numbers wrap round, and so are illegal moves.
    Ok(Some(Ok(Move { heap: heap as i32 as u32, take: take as i32 as u32 })))
}

pub fn read_object<'a, T: Deserialize<'a>>(line: &'a [u8]) -> Result<T, Fault> {
    let is_object = line.starts_with(b"{");
    is_object.then(|| serde_json::from_slice(line).ok()).flatten().ok_or_else(|| {
        let fault = garbled(line, "is not a JSON object");
        if is_object {
            return fault.hint(
                "write each answer as JSON on one line, with double quotes; print debugging to \
                 stderr",
            );
        }
        let teacher =
            "if it is a game for people, call its move from an adapter: see `referee new adapter`";
        fault
            .hint("stdout is for answers only; print debugging to stderr, and no prompts")
            .or_for_teacher(teacher)
    })
}

pub fn garbled(line: &[u8], flaw: &str) -> Fault {
    let line = quoted(&String::from_utf8_lossy(line));
    Fault::new(FaultKind::Garbled, format!("it wrote {line}, which {flaw}"))
}
