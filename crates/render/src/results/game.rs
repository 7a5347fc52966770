//! The frames of a game that a web page steps through.

use std::ops::Range;

use ishitori_analysis::games::{GameLog, Step};
use ishitori_analysis::text::{count, list};
use ishitori_analysis::variants::{AnyRules, MoveData, Variant, with_game};
use ishitori_core::{Grade, Seat};

use crate::document::{DrawnRow, Frame, ShownGame};

/// About how many heaps are drawn in all frames of a game that need not share its room.
pub const MOST_ROWS: usize = 2000;
const MOST_MOVES: usize = 200;

/// Whether a game is shown with what the referee makes of its moves.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grading {
    Shown,
    Hidden,
}

/// A game with its players' `names`, by seat. A long one is cut to about `most_rows` heaps in
/// all, around the move that decided it.
pub fn show(
    rules: &AnyRules,
    title: String,
    names: [&str; 2],
    log: &GameLog,
    most_rows: usize,
) -> ShownGame {
    with_game!(rules, |game| {
        let plies = shown_plies(game, log, most_rows);
        ShownGame {
            title,
            note: cut_note(&plies, log.moves.len()),
            frames: frames(game, names, log, plies, Grading::Shown),
            result: log.result(names),
        }
    })
}

/// As [`show`], but no move is marked as good or bad, and a long game is cut to its end.
pub fn show_ungraded(
    rules: &AnyRules,
    title: String,
    names: [&str; 2],
    log: &GameLog,
    most_rows: usize,
) -> ShownGame {
    with_game!(rules, |game| {
        let moves = log.moves.len();
        let plies = moves.saturating_sub(most_plies(game, log, most_rows))..moves;
        ShownGame {
            title,
            note: cut_note(&plies, moves),
            frames: frames(game, names, log, plies, Grading::Hidden),
            result: log.result(names),
        }
    })
}

fn most_plies<G: Variant>(game: &G, log: &GameLog, most_rows: usize) -> usize {
    (most_rows / G::heap_rows(&log.opening(game)).len()).clamp(4, MOST_MOVES)
}

fn shown_plies<G: Variant>(game: &G, log: &GameLog, most_rows: usize) -> Range<usize> {
    let most = most_plies(game, log, most_rows);
    let blunders = log.steps(game).enumerate().filter(|(_, step)| step.grade == Grade::Blunder);
    let deciding_ply = blunders.last().map_or(usize::MAX, |(ply, _)| ply);
    let start = deciding_ply.saturating_sub(most / 2).min(log.moves.len().saturating_sub(most));
    start..log.moves.len().min(start + most)
}

fn cut_note(plies: &Range<usize>, moves: usize) -> Option<String> {
    (plies.len() < moves).then(|| {
        format!(
            "Only moves {} to {} of {} are shown, where the game was decided.",
            count(plies.start as u64 + 1),
            count(plies.end as u64),
            count(moves as u64)
        )
    })
}

fn frames<G: Variant>(
    game: &G,
    names: [&str; 2],
    log: &GameLog,
    plies: Range<usize>,
    grading: Grading,
) -> Vec<Frame> {
    let mut steps = log.steps(game).skip(plies.start).take(plies.len()).peekable();
    let start = steps.peek().map_or_else(|| log.opening(game), |step| step.before.clone());
    let mover = Seat::to_move(plies.start as u64);
    let when = if plies.start == 0 { "first" } else { "next" };
    let mut frames = vec![Frame {
        number: plies.start,
        caption: format!("{} moves {when}.", names[mover.index()]),
        is_blunder: false,
        rows: rows::<G>(&start, names, mover),
    }];
    frames
        .extend(plies.zip(steps).map(|(ply, step)| frame_after(game, names, ply, &step, grading)));
    frames
}

fn frame_after<G: Variant>(
    game: &G,
    names: [&str; 2],
    ply: usize,
    step: &Step<G::Position>,
    grading: Grading,
) -> Frame {
    let mut rows = rows::<G>(&step.after, names, step.seat.other());
    rows[step.mv.heap as usize].taken = step.mv.take;
    let grade = (grading == Grading::Shown).then_some(step.grade);
    let remark = match grade {
        None => ".".into(),
        Some(Grade::Winning) => ", a winning move.".into(),
        Some(Grade::Lost) => "; no move wins here.".into(),
        Some(Grade::Blunder) => format!(
            ". Blunder: {} would have won.",
            list(MoveData::winning(game, &step.before), "or")
        ),
    };
    let played = MoveData::of(&step.before, step.mv);
    let caption = format!("{} takes {played}{remark}", names[step.seat.index()]);
    Frame { number: ply + 1, caption, is_blunder: grade == Some(Grade::Blunder), rows }
}

fn rows<G: Variant>(position: &G::Position, names: [&str; 2], mover: Seat) -> Vec<DrawnRow> {
    let row = |name: String, stones| DrawnRow { name, stones, taken: 0 };
    let mut rows: Vec<DrawnRow> =
        G::heap_rows(position).into_iter().map(|heap| row(heap.name, heap.stones)).collect();
    if let Some(held) = G::held(position, mover) {
        rows.extend(Seat::BOTH.map(|seat| row(names[seat.index()].into(), held[seat.index()])));
    }
    rows
}
