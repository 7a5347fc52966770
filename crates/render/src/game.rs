//! One game as pictures, to step through in a web page.

use askama::Template;
use ishitori_analysis::games::{GameLog, Step};
use ishitori_analysis::text::{count, list};
use ishitori_analysis::variants::{MoveData, Variant, with_game};
use ishitori_core::{Grade, Rules, Seat};

/// With more stones in a row than this, all rows are drawn as bars.
const MOST_DRAWN: u32 = 40;
const MOST_MOVES: usize = 200;

#[derive(Template)]
#[template(path = "parts/game.html")]
pub struct ShownGame {
    title: String,
    /// A position, and then one for each move from there.
    frames: Vec<Frame>,
    pub result: String,
    /// What is left out.
    note: Option<String>,
    /// The most stones in any row.
    largest: u32,
}

struct Frame {
    /// How many moves have been made.
    number: usize,
    caption: String,
    blunder: bool,
    rows: Vec<DrawnRow>,
}

/// A heap, or a player's holding.
struct DrawnRow {
    name: String,
    stones: u32,
    /// By the move of this frame.
    taken: u32,
}

impl ShownGame {
    /// A long game is cut to about `most_rows` heaps in all, around the move that decided it.
    pub fn new(
        rules: &Rules,
        title: String,
        names: [&str; 2],
        log: &GameLog,
        most_rows: usize,
    ) -> ShownGame {
        let frames = with_game!(rules, |game| frames(game, names, log, most_rows));
        let (first, last) = (frames[0].number, frames[frames.len() - 1].number);
        let note = (frames.len() <= log.moves.len()).then(|| {
            let [first, last, all] =
                [first + 1, last, log.moves.len()].map(|number| count(number as u64));
            format!("Only moves {first} to {last} of {all} are shown, where the game was decided.")
        });
        let largest = frames
            .iter()
            .flat_map(|frame| &frame.rows)
            .map(|row| row.stones + row.taken)
            .max()
            .unwrap_or(0);
        ShownGame { title, frames, result: log.result(names), note, largest }
    }

    fn drawn(&self, row: &DrawnRow) -> String {
        if self.largest <= MOST_DRAWN {
            return "<i></i>".repeat(row.stones as usize)
                + &r#"<i class="taken"></i>"#.repeat(row.taken as usize);
        }
        let bar = |(class, stones): (&str, u32)| {
            format!(
                r#"<i class="long {class}" style="width:{:.2}%"></i>"#,
                98.0 * f64::from(stones) / f64::from(self.largest)
            )
        };
        [("", row.stones), ("taken", row.taken)]
            .into_iter()
            .filter(|(_, stones)| *stones > 0)
            .map(bar)
            .collect()
    }
}

fn frames<G: Variant>(game: &G, names: [&str; 2], log: &GameLog, most_rows: usize) -> Vec<Frame> {
    let opening = log.opening(game);
    let most = (most_rows / G::heap_rows(&opening).len()).clamp(4, MOST_MOVES);
    let turn = log
        .steps(game)
        .enumerate()
        .filter(|(_, step)| step.grade == Grade::Blunder)
        .map(|(ply, _)| ply)
        .last();
    let skipped = turn
        .unwrap_or(usize::MAX)
        .saturating_sub(most / 2)
        .min(log.moves.len().saturating_sub(most));
    let mut steps = log.steps(game).enumerate().skip(skipped).take(most).peekable();
    let (start, mover) = (
        steps.peek().map_or(opening, |(_, step)| step.before.clone()),
        Seat::to_move(skipped as u64),
    );
    let caption =
        format!("{} moves {}.", names[mover.index()], if skipped == 0 { "first" } else { "next" });
    let first =
        Frame { number: skipped, caption, blunder: false, rows: rows::<G>(&start, names, mover) };
    let frame = |(ply, step): (usize, Step<G::Position>)| {
        let mut rows = rows::<G>(&step.after, names, step.seat.other());
        rows[step.mv.heap as usize].taken = step.mv.take;
        let remark = match step.grade {
            Grade::Winning => ", a winning move.".into(),
            Grade::Lost => "; no move wins here.".into(),
            Grade::Blunder => format!(
                ". Blunder: {} would have won.",
                list(MoveData::winning(game, &step.before), "or")
            ),
        };
        let caption = format!(
            "{} takes {}{remark}",
            names[step.seat.index()],
            MoveData::of(&step.before, step.mv)
        );
        Frame { number: ply + 1, caption, blunder: step.grade == Grade::Blunder, rows }
    };
    [first].into_iter().chain(steps.map(frame)).collect()
}

fn rows<G: Variant>(position: &G::Position, names: [&str; 2], mover: Seat) -> Vec<DrawnRow> {
    let heaps = G::heap_rows(position).into_iter().map(|row| (row.name, row.stones));
    let held = G::held(position, mover)
        .into_iter()
        .flat_map(|held| names.map(String::from).into_iter().zip(held));
    heaps.chain(held).map(|(name, stones)| DrawnRow { name, stones, taken: 0 }).collect()
}
