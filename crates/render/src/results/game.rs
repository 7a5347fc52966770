//! The frames of a game that a web page steps through, and why the game was lost.

use std::ops::Range;

use ishitori_analysis::games::{GameLog, Step};
use ishitori_analysis::text::{count, list};
use ishitori_analysis::variants::{MoveData, Rules, Variant, with_game};
use ishitori_core::{Grade, Position, Seat};

use crate::document::{DrawnRow, Frame, FrameKind, ShownGame};

/// The approximate limit on heaps drawn across all frames of one game. Pages that divide a budget
/// among many games use their own limit.
pub const MOST_ROWS: usize = 2000;
const MOST_MOVES: usize = 200;

/// How a game's captions grade its moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grading {
    /// Every move is graded, and every blunder marked.
    EveryBlunder,
    /// Every move is graded, but only the one that cost the loser the game is marked.
    LosingMove,
    Hidden,
}

/// Draws a game. `names` is indexed by seat. A long game is cut to about `most_rows` drawn heaps,
/// keeping the moves at the end and, unless grades are hidden, those around the losing move.
pub fn show(
    grading: Grading,
    rules: &Rules,
    title: String,
    names: [&str; 2],
    log: &GameLog,
    most_rows: usize,
) -> ShownGame {
    with_game!(rules, |game| {
        let is_graded = grading != Grading::Hidden;
        let losing_ply = losing_ply(game, log).filter(|_| is_graded);
        let narrator = Narrator { game, names, log, grading, losing_ply };
        let stretches = narrator.stretches(most_rows);
        let cause = is_graded.then(|| cause(names, log, losing_ply));
        ShownGame {
            title,
            names: names.map(String::from),
            notes: cause.into_iter().chain(cut_note(&stretches, log.moves.len())).collect(),
            frames: stretches.into_iter().flat_map(|plies| narrator.frames(plies)).collect(),
            result: narrator.result(),
            is_on_board: false,
        }
    })
}

/// Why a game was lost: by a move, by a forfeit, or from its opening.
pub fn cause_of_loss(rules: &Rules, names: [&str; 2], log: &GameLog) -> String {
    cause(names, log, with_game!(rules, |game| losing_ply(game, log)))
}

/// The loser's blunder after which it never again had a winning move.
fn losing_ply<G: Variant>(game: &G, log: &GameLog) -> Option<usize> {
    let blunders = log.steps(game).enumerate().filter(|(_, step)| step.grade == Grade::Blunder);
    blunders.last().filter(|(_, step)| step.seat != log.winner).map(|(ply, _)| ply)
}

fn cause(names: [&str; 2], log: &GameLog, losing_ply: Option<usize>) -> String {
    let loser = names[log.winner.other().index()];
    match (losing_ply, log.score.forfeit) {
        (Some(ply), _) => format!("{loser} threw the game away at move {}.", move_number(ply)),
        (None, Some(_)) => {
            format!("{loser} lost by a forfeit at move {}.", move_number(log.moves.len()))
        }
        (None, None) => format!(
            "{loser} made no mistake: the opening was lost for it already, and its opponent \
             never let it off."
        ),
    }
}

fn move_number(ply: usize) -> String {
    count(ply as u64 + 1)
}

fn cut_note(stretches: &[Range<usize>], moves: usize) -> Option<String> {
    let numbers = |plies: &Range<usize>| match plies.len() {
        1 => move_number(plies.start),
        _ => format!("{} to {}", move_number(plies.start), count(plies.end as u64)),
    };
    let shown: usize = stretches.iter().map(Range::len).sum();
    (shown < moves).then(|| {
        let shown = list(stretches.iter().map(numbers), "and");
        format!("Of its {} moves, only {shown} are shown.", count(moves as u64))
    })
}

/// Builds the frames and captions of one game.
struct Narrator<'a, G> {
    game: &'a G,
    names: [&'a str; 2],
    log: &'a GameLog,
    grading: Grading,
    losing_ply: Option<usize>,
}

impl<G: Variant> Narrator<'_, G> {
    /// The plies that are shown. The last stretch ends with the game.
    fn stretches(&self, most_rows: usize) -> Vec<Range<usize>> {
        let heaps = G::heap_rows(&self.log.opening(self.game)).len();
        let most = (most_rows / heaps).clamp(4, MOST_MOVES);
        let moves = self.log.moves.len();
        let end = moves.saturating_sub(most)..moves;
        let at_the_end = most / 4;
        let around = most - at_the_end;
        match self.losing_ply.map(|ply| ply.saturating_sub(around / 2)) {
            Some(start) if start < end.start => {
                vec![start..start + around, moves - at_the_end..moves]
            }
            _ => vec![end],
        }
    }

    fn frames(&self, plies: Range<usize>) -> Vec<Frame> {
        let mut steps = self.log.steps(self.game).skip(plies.start).take(plies.len()).peekable();
        let start =
            steps.peek().map_or_else(|| self.log.opening(self.game), |step| step.before.clone());
        let mut frames = vec![self.frame_before(plies.start, &start)];
        frames.extend(plies.zip(steps).map(|(ply, step)| self.frame_after(ply, &step)));
        frames
    }

    fn frame_before(&self, ply: usize, position: &G::Position) -> Frame {
        let mover = Seat::to_move(ply as u64);
        let name = self.names[mover.index()];
        let caption = match ply {
            0 => format!("{name} moves first."),
            _ => format!("The game skips to after move {}. {name} moves next.", count(ply as u64)),
        };
        Frame { number: ply, kind: FrameKind::Position, caption, rows: self.rows(position, mover) }
    }

    fn frame_after(&self, ply: usize, step: &Step<G::Position>) -> Frame {
        let mut rows = self.rows(&step.after, step.seat.other());
        rows[step.mv.heap as usize].taken = step.mv.take;
        let is_marked = match self.grading {
            Grading::EveryBlunder => step.grade == Grade::Blunder,
            Grading::LosingMove => self.losing_ply == Some(ply),
            Grading::Hidden => false,
        };
        let name = self.names[step.seat.index()];
        let played = MoveData::of(&step.before, step.mv);
        Frame {
            number: ply + 1,
            kind: if is_marked { FrameKind::Blunder } else { FrameKind::Move },
            caption: format!("{name} takes {played}{}", self.remark(step, is_marked)),
            rows,
        }
    }

    /// The end of a move's caption.
    fn remark(&self, step: &Step<G::Position>, is_marked: bool) -> String {
        let winning = || list(MoveData::winning(self.game, &step.before), "or");
        match step.grade {
            _ if self.grading == Grading::Hidden => ".".into(),
            Grade::Winning => ", a winning move.".into(),
            Grade::Lost => "; no move wins here.".into(),
            Grade::Blunder if is_marked => format!(". Blunder: {} would have won.", winning()),
            Grade::Blunder if step.seat == self.log.winner => {
                format!(", which gives {} a chance.", self.names[step.seat.other().index()])
            }
            Grade::Blunder => format!(", though {} would have won.", winning()),
        }
    }

    fn rows(&self, position: &G::Position, mover: Seat) -> Vec<DrawnRow> {
        let row = |name: String, stones| DrawnRow { name, stones, taken: 0 };
        let mut rows: Vec<DrawnRow> =
            G::heap_rows(position).into_iter().map(|heap| row(heap.name, heap.stones)).collect();
        if let Some(held) = G::held(position, mover) {
            let holding = |seat: Seat| row(self.names[seat.index()].into(), held[seat.index()]);
            rows.extend(Seat::BOTH.map(holding));
        }
        rows
    }

    /// Who won and, if stones are left, why the game is over all the same.
    fn result(&self) -> String {
        let result = self.log.result(self.names);
        let end = self.log.final_position(self.game);
        if self.log.score.forfeit.is_some() || end.heaps().iter().all(|&stones| stones == 0) {
            return result;
        }
        format!("No legal move is left, so {result}")
    }
}
