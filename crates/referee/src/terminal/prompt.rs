//! Prompts the human player until the answer is valid.

use anyhow::Result;
use ishitori_analysis::text::moves::{heap_name, takes};
use ishitori_analysis::text::{list, plural, quoted};
use ishitori_analysis::variants::{MoveData, Variant};
use ishitori_core::{IllegalMove, Move, Position, Seat, Takes};

use super::console::{ask, say};

pub enum Reply {
    Move(Move),
    Undo,
    Quit,
}

/// The person's seat, or `None` if they quit.
pub fn seat() -> Result<Option<Seat>> {
    while let Some(line) = ask("Do you move first? (y/n)")? {
        match line.as_str() {
            "y" | "yes" | "1" | "first" => return Ok(Some(Seat::First)),
            "n" | "no" | "2" | "second" => return Ok(Some(Seat::Second)),
            _ => say("Answer y to move first, n to move second, or quit.")?,
        }
    }
    Ok(None)
}

/// Asks until the person gives a legal move, or wants to undo or quit.
pub fn turn<G: Variant>(game: &G, position: &G::Position) -> Result<Reply> {
    let heaps = position.heaps();
    let mut chosen = (!G::INFO.names_heaps).then_some(0);
    loop {
        let Some(line) = ask(&question(game, position, chosen))? else { return Ok(Reply::Quit) };
        match line.as_str() {
            "" => {}
            "undo" => return Ok(Reply::Undo),
            // With many heaps, Q is one of them.
            "q" if find_heap(heaps, "q").is_none() => return Ok(Reply::Quit),
            "hint" => say(&hint(game, position))?,
            "help" | "?" => say("Name a heap and then a number, or both at once, like A2. Or \
                                 type hint, undo or quit.")?,
            _ => match read_move(game, position, &heap_first(&line), &mut chosen) {
                Ok(Some(mv)) => return Ok(Reply::Move(mv)),
                Ok(None) => {}
                Err(complaint) => say(&complaint)?,
            },
        }
    }
}

/// Asks for a heap or, once one is `chosen`, for a number.
fn question<G: Variant>(game: &G, position: &G::Position, chosen: Option<u32>) -> String {
    let Some(heap) = chosen else { return format!("Which heap ({})?", open_heaps(game, position)) };
    let from =
        if G::INFO.names_heaps { format!(" from {}", heap_name(heap)) } else { String::new() };
    let allowed = ranges_in(game, position, heap).map(|range| takes(None, range.min, range.max));
    format!("How many{from} ({})?", list(allowed, "or"))
}

/// The legal takes from one heap.
fn ranges_in<G: Variant>(
    game: &G,
    position: &G::Position,
    heap: u32,
) -> impl Iterator<Item = Takes> {
    game.legal_ranges(position).filter(move |range| range.heap == heap && range.count() > 0)
}

/// Rewrites `2 a`, and `take 2 from a` as the hints phrase it, to `a 2`.
fn heap_first(line: &str) -> String {
    let words: Vec<&str> =
        line.split_whitespace().filter(|word| !["take", "from"].contains(word)).collect();
    match words[..] {
        [number, heap] if heap.chars().all(char::is_alphabetic) => format!("{heap} {number}"),
        _ => words.join(" "),
    }
}

/// Reads a heap, a number, or both. A valid heap is kept in `chosen` for the next line.
fn read_move<G: Variant>(
    game: &G,
    position: &G::Position,
    line: &str,
    chosen: &mut Option<u32>,
) -> Result<Option<Move>, String> {
    let heaps = position.heaps();
    let (name, rest) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    let no_number = |text| format!("{} is not a number of stones.", quoted(text));
    let heap = match (find_heap(heaps, name), *chosen) {
        (Some(heap), _) if heaps[heap as usize] == 0 => {
            return Err(format!("Heap {} is empty.", heap_name(heap)));
        }
        (Some(heap), _) if ranges_in(game, position, heap).next().is_none() => {
            return Err(format!("Heap {} holds too few stones for a move.", heap_name(heap)));
        }
        (Some(heap), _) => *chosen.insert(heap),
        (None, Some(heap)) if name.is_empty() => heap,
        (None, Some(_)) => return Err(no_number(line)),
        (None, None) => {
            let word = if name.is_empty() { line } else { name };
            return Err(format!(
                "There is no heap {}. Name a heap by its letter.",
                quoted(&word.to_uppercase())
            ));
        }
    };
    let number = rest.trim_start_matches([',', ':']).trim();
    if number.is_empty() {
        return Ok(None);
    } else if !number.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(no_number(number));
    }
    let mv = Move { heap, take: number.parse().unwrap_or(u32::MAX) };
    game.check(position, mv).map(|()| Some(mv)).map_err(complaint)
}

fn complaint(why: IllegalMove) -> String {
    match why {
        IllegalMove::LeavesNoStone => "That would leave no stone. Leave exactly one to win.".into(),
        IllegalMove::TooFewStones { held } => {
            format!("That is too many: the heap holds only {}.", plural(held.into(), "stone"))
        }
        why => format!("That is not allowed: {why}."),
    }
}

fn find_heap(heaps: &[u32], name: &str) -> Option<u32> {
    (0..heaps.len() as u32).find(|&heap| heap_name(heap).eq_ignore_ascii_case(name))
}

fn open_heaps<G: Variant>(game: &G, position: &G::Position) -> String {
    let has_move = |&heap: &u32| ranges_in(game, position, heap).next().is_some();
    let open: Vec<String> =
        (0..position.heaps().len() as u32).filter(has_move).map(heap_name).collect();
    match &open[..] {
        [first, .., last] if open.len() > 6 => format!("{first} to {last}"),
        _ => list(open, "or"),
    }
}

fn hint<G: Variant>(game: &G, position: &G::Position) -> String {
    match game.winning_moves(position).next() {
        Some(mv) => format!(
            "Hint: take {}. That leaves {}.",
            MoveData::of(position, mv),
            game.explain_after(position, mv)
        ),
        None => "Hint: no move wins against best play. Take little, and hope for a slip.".into(),
    }
}
